#!/usr/bin/env bash
# The commands on scenarios that are not a pool's.

dropped=$SCENARIOS/futures/dropped-task.json

test_modelTakesEveryKindInOneRun() {
  exits 0 tpe model --json "$SCENARIOS/handoff.json" "$dropped"
  equals "$(in_json 'keys' | sort -u | wc -l)" 1
  equals "$(in_json '.verdict' | xargs)" "holds holds"
}

test_modelNamesJavasFaultInEveryReport() {
  exits 1 tpe model --semantics jdk --html page.html --junit results.xml "$dropped"
  prints "EveryWaiterWakes is violated"
  prints "client1: in get A, parked"
  prints "R4, dropped future"
  contains page.html "future_core.cpp:"
  equals "$(in_xml results.xml 'count(//failure)')" 1
}

test_propertyChoosesAmongEachKindsOwn() {
  exits 0 tpe model --semantics jdk --property oneoutcome "$dropped"
  prints "Not checked, since --property left 4 out"
  exits 1 tpe model --semantics jdk --property default "$dropped"
  exits 3 tpe model --property NoLostTask "$dropped"
  prints "names no property of a futures scenario"
  exits 3 tpe model --property OneOutcome "$SCENARIOS/handoff.json"
  prints "names no property of a pool scenario"
}

test_aLimitOrNoCallIsInconclusive() {
  exits 3 tpe model --max-states 5 "$dropped"
  exits 3 tpe explore --edges --max-states 5 "$dropped"
  echo '{"futures": {"A": "returns"}, "threads": [[]]}' >idle.json
  exits 3 tpe model idle.json
  prints "the scenario makes no call"
}

test_eachWayToExploreSavesAFailureThatReplays() {
  local way saved=dropped-task.jdk.EveryWaiterWakes.failure.json
  for way in --edges --counterexamples --schedules=20; do
    exits 1 tpe explore "$way" --semantics jdk --json "$dropped"
    equals "$(in_json '.saved[0], .knownFaults[0].id' | xargs)" "./$saved R4"
    exits 1 tpe replay "$saved" --html page.html
    prints "Now no thread can move, and EveryWaiterWakes is violated"
    contains page.html "R4, dropped future"
    jq '.semantics = "repaired"' "$saved" >repaired.json
    exits 3 tpe replay repaired.json
    rm "$saved"
  done
}

test_whatTakesOnlyPoolsSaysSo() {
  local refusal="this is a futures scenario, and"
  exits 2 tpe tla --figures "$dropped"
  complains "$refusal tpe tla takes only pool scenarios"
  exits 2 tpe explore --adapter cpp "$dropped"
  complains "$refusal an adapter takes only"
  exits 2 tpe explore --queues library "$dropped"
  complains "$refusal --queues library takes only"
  exits 2 tpe explore --close "$dropped"
  complains "$refusal --close takes only"
  exits 2 tpe explore --claim StartsInOrder "$dropped"
  complains "$refusal --claim takes only"
}
