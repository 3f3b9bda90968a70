#!/usr/bin/env bash
# A verdict says what it leaves out and what lies behind it, and nothing checked is no pass.

stranded=$SCENARIOS/stranded-task.json
small=$SCENARIOS/discard.json

write_quiet_scenario() {
  echo '{"pool": {"core": 1, "max": 1}, "threads": [["execute A", "execute B"]]}' >quiet.json
}

test_anEmptyShardIsInconclusive() {
  for arguments in "model $small" "explore $small" "generate --cases 10" \
    "sweep --tasks 1 --control-calls 0"; do
    read -ra words <<<"$arguments"
    exits 3 tpe "${words[@]}" --shard 999/999 --junit report.xml
    prints "inconclusive"
    lacks "$OUT" "holds"
    equals "1 1" "$(in_xml report.xml 'concat(count(//testcase), " ", count(//error))')"
  done
  exits 3 tpe model --json --shard 2/2 "$small"
  equals inconclusive "$(in_json .verdict)"
}

test_aChoiceOfNothingToCheckIsNoPass() {
  for nothing in "" ","; do
    exits 2 tpe model --property "$nothing" "$small"
    exits 2 tpe sweep --tasks 1 --control-calls 0 --property "$nothing"
  done
  exits 2 tpe generate --cases 1 --queues library --property RefinesModel
  exits 3 tpe explore --counterexamples "$small"
}

test_aScenarioWithoutCallsIsNoPass() {
  echo '{"pool": {"core": 1, "max": 1}, "threads": [[], []]}' >idle.json
  for command in model explore; do
    exits 3 tpe "$command" idle.json
    prints "nothing was checked, since the scenario makes no call"
  done
}

test_aKnownFaultIsNamedWithItsRemedy() {
  for arguments in model "explore --counterexamples"; do
    read -ra words <<<"$arguments"
    for pair in stranded-task:R1 discard-oldest-hang:R2 racing-setters-alone:R3; do
      exits 1 tpe "${words[@]}" --json --semantics jdk --junit report.xml "$SCENARIOS/${pair%:*}.json"
      equals "[\"${pair#*:}\"]" "$(in_json '[.knownFaults[].id] | unique')"
      matches report.xml "Known fault of Java.*: ${pair#*:}, .*Remedy: Semantics::repaired"
    done
  done
  exits 1 tpe replay stranded-task.jdk.NoLostTask.failure.json
  matches "$OUT" "R1, stranded task.*Remedy: "
  exits 1 tpe generate --semantics jdk --no-faults --property NoLostTask
  matches "$OUT" "R1, stranded task.*Remedy: "
  exits 1 tpe explore --semantics jdk --queues library --schedules 2000 "$stranded"
  matches "$OUT" "Likely cause: .*R1, stranded task"
  exits 1 tpe explore --json --semantics jdk --queues library --schedules 2000 "$stranded"
  equals "[false]" "$(in_json '[.knownFaults[].certain] | unique')"
}

test_theFaultThatNoRepairPreventsIsNamedUnderRepairedToo() {
  for command in model explore; do
    exits 1 tpe "$command" "$SCENARIOS/limits/no-thread-starts.json"
    matches "$OUT" "R5, no thread starts.*Remedy: "
  done
}

test_aBrokenClaimSaysThatItIsNotPromisedAndWhatToDo() {
  for scenario in "$SCENARIOS"/claims/*.json; do
    exits 1 tpe model --property "$(basename "$scenario" .json | tr -d -)" "$scenario"
    matches "$OUT" "Not promised: .*Remedy: "
  done
  exits 1 tpe explore --counterexamples --claim TerminatedQueueEmpty \
    "$SCENARIOS/claims/terminated-queue-empty.json"
  matches "$OUT" "Not promised: .*Remedy: Wait for the submitters"
}

test_anotherViolationIsBlamedOnNoKnownFault() {
  exits 1 tpe model --json --semantics jdk --property claims "$SCENARIOS/claims/starts-in-order.json"
  equals "[]" "$(in_json .knownFaults)"
}

test_holdsSaysWhatNeverHappened() {
  write_quiet_scenario
  for arguments in model "explore --schedules 99" "explore --edges" \
    "explore --schedules 99 --queues library"; do
    read -ra words <<<"$arguments"
    exits 0 tpe "${words[@]}" --junit report.xml quiet.json
    prints "never filled the queue, never grew past core, never rejected a task"
    contains report.xml "never filled the queue"
    exits 0 tpe "${words[@]}" --json "$small"
    equals "[]" "$(in_json '.neverReached - ["grewPastCore", "retiredWorker", "terminated"]')"
  done
  exits 0 tpe explore --schedules 9 --close quiet.json
  lacks "$OUT" "never terminated"
  exits 3 tpe model --json --max-states 3 quiet.json
  equals null "$(in_json .neverReached)"
}

test_holdsSaysWhichPropertiesWereLeftOut() {
  for arguments in "model $small" "sweep --tasks 1 --control-calls 0" \
    "generate --cases 9 --queues library"; do
    read -ra words <<<"$arguments"
    exits 0 tpe "${words[@]}" --junit report.xml --property NoDeadlock
    matches "$OUT" "left 12 out: WorkerCountMatches, .*, CloseLeavesNothing\."
    contains report.xml "left 12 out"
    exits 0 tpe "${words[@]}"
    lacks "$OUT" "Not checked"
  done
  exits 0 tpe model --json --property CoreAtMostMax "$small"
  equals 12 "$(in_json '.notChecked | length')"
}
