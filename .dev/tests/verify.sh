#!/usr/bin/env bash
# Runs .dev/verify over mocks of the programs that it calls. Each reports $AMOUNT of work.
# shellcheck disable=SC2016 # the mocks expand their own variables
# shellcheck source=.dev/tests/mocks.sh
source "$ROOT/.dev/tests/mocks.sh"

mock_a_build() {
  enter_empty_project
  export AMOUNT=7
  write model/scenarios/a.json '{"expect": {"jdk": ["NoLostTask"]}}'
  write model/scenarios/futures/a.json '{}'
  write model/scenarios/timers/a.json '{}'
  write properties/pool/edge-selection.txt a
  mock bin/ctest 'seq -f "1/1 Test #%g: unit.case ...   Passed    0.01 sec" "$AMOUNT"'
  mock model/tla/run-tlc 'echo "TLC and the checker agree on $AMOUNT cases"'
  mock build/bin/tpe-stress 'echo "$AMOUNT tasks in $AMOUNT rounds"'
  mock build/share/tpe/adapters/jdk ''
  mock build/bin/tpe '
    case "$*" in
      replay*) exit 1 ;;
      prove*) seq -f "{\"verdict\": \"holds\", \"obligations\": %g}" "$AMOUNT"; exit ;;
      conform*) echo "{\"counts\": {\"passes\": $AMOUNT}}"; exit ;;
      *jdk*) verdict="\"semantics\": \"jdk\", \"violated\": [\"NoLostTask\"]" ;;
      *) verdict="\"semantics\": \"repaired\", \"violated\": [${VIOLATED:-}]" ;;
    esac
    echo "{\"scenario\": \"model/scenarios/a.json\", $verdict, \"limit\": ${LIMIT:-null},
      \"states\": $AMOUNT, \"schedules\": $AMOUNT, \"steps\": $AMOUNT, \"edges\": $AMOUNT,
      \"edgesCovered\": $AMOUNT, \"saved\": [\"a.failure.json\"]}"
    [ -z "${CRASH:-}" ] || kill -KILL $$'
}

has_row() { grep -E "^$1" "$OUT"; }

no_row_passes() {
  local rows
  rows=$(grep -c '^verify: ' "$ERR")
  [ "$(grep -cE '(FAILED|inconclusive): ' "$OUT")" -eq "$rows" ] || fail "a row passes"
}

test_passesOnResults() {
  mock_a_build
  exits 0 .dev/verify
  has_row 'Conformance .* 7 cases'
  lacks "$OUT" "not run:"
}

test_passesNoRowOnResultsThatCountNothing() {
  mock_a_build
  AMOUNT=0 exits 3 .dev/verify
  no_row_passes
  AMOUNT=0 exits 3 .dev/verify --all-edges
  no_row_passes
}

test_passesNoRowOnSilence() {
  mock_a_build
  for program in bin/ctest model/tla/run-tlc build/bin/{tpe,tpe-stress}; do mock "$program" ''; done
  exits 1 .dev/verify
  no_row_passes
  exits 3 .dev/verify --all-edges
  no_row_passes
}

test_passesNoEmptySelectionOfScenarios() {
  mock_a_build
  write properties/pool/edge-selection.txt '# none'
  write model/scenarios/a.json '{}'
  exits 1 .dev/verify
  has_row 'Edges .* inconclusive'
  has_row 'Replay .* inconclusive'
}

test_passesNoSkippedCase() {
  mock_a_build
  echo 'echo "The following tests did not run:"' >>bin/ctest
  exits 3 .dev/verify
}

test_aLimitIsInconclusiveAndHidesNoViolation() {
  mock_a_build
  LIMIT='"time"' exits 3 .dev/verify
  LIMIT='"time"' VIOLATED='"NoLostTask"' exits 1 .dev/verify
}

test_failsOnACrashAfterTheResults() {
  mock_a_build
  CRASH=1 exits 1 .dev/verify
  has_row 'Model .* FAILED'
  has_row 'Refinement .* FAILED'
}

test_saysWhatItCannotRunAndFailsOnlyInCi() {
  mock_a_build
  rm build/share/tpe/adapters/jdk
  mock build/bin/tpe-stress 'echo "FATAL: ThreadSanitizer: unexpected memory mapping" >&2; exit 66'
  exits 0 .dev/verify
  has_row 'Conformance .* not run: needs a JDK'
  has_row 'TSan .* not run: needs vm.mmap_rnd_bits'
  TPE_REQUIRE_ALL=1 exits 1 .dev/verify
}
