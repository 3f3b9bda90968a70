#!/usr/bin/env bash
# tpe prove. That it holds under repaired is a row of `make verify`.

with_verdict() { in_json "select(.verdict == \"$1\") | .property" | sort | xargs; }

# Puts a program of that text in the place of Z3.
pretend_z3() {
  mkdir bin
  printf '#!/bin/sh\n%s\n' "$1" >bin/z3
  chmod +x bin/z3
  PATH=$PWD/bin:$PATH
}

test_javasFaultsNameTheirActionsAndTheRestIsWrittenOut() {
  mkdir smt
  echo "; mine" >smt/mine.smt2
  echo "; An obligation of \`tpe prove\`." >smt/Earlier.smt2
  exits 3 tpe prove --semantics jdk --json --smt smt --junit junit.xml
  equals "CoreAtMostMax NoStrandedTask" "$(with_verdict inconclusive)"
  equals "CloseLeavesNothing InterruptsOnlyIdle NoTaskLeftAtTermination RunStateMonotone\
 StopInterruptsAll TaskAtMostOnce TerminalState WorkerCountMatches" "$(with_verdict holds)"
  equals "SetCoreStore SetMaxStore AddWorkerLoadMax AddWorkerRecheck" \
    "$(in_json '.breaksAt[]?' | xargs)"
  equals 10 "$(in_xml junit.xml 'count(//testcase)')"

  contains smt/mine.smt2 "; mine"
  [ ! -e smt/Earlier.smt2 ]
  lacks smt/SetCoreStore.smt2 "core is at most max"
  local action
  for action in Start BeginCall AddWorkerRecheck; do
    equals unsat "$(z3 "smt/$action.smt2")"
  done
  # Without the invariant, the same step can go wrong.
  sed '/^; The invariant holds/,/makes one of these/d' smt/AddWorkerRecheck.smt2 >bare.smt2
  equals sat "$(z3 bare.smt2)"
}

test_withoutZ3ItNamesThePackage() {
  exits 2 env PATH=/nowhere "$BUILD/bin/tpe" prove
  complains "package z3"
}

test_unknownIsInconclusive() {
  pretend_z3 "echo unsat; exec yes unknown"
  exits 3 tpe prove --json
  equals "" "$(with_verdict holds)"
  prints "Z3 said"
}

test_aSolverThatDiesIsInconclusive() {
  pretend_z3 "exit 1"
  exits 3 tpe prove
  prints "Z3 ended before it had answered"
  lacks "$OUT" holds
}

test_aSolverThatRefutesEverythingIsNotBelieved() {
  pretend_z3 "exec yes unsat"
  exits 3 tpe prove
  prints "no state satisfies the invariant"
}

test_aStopEndsTheWaitForTheSolver() {
  pretend_z3 "touch asked; exec cat 3>&1 >/dev/null"
  start tpe prove
  await test -e asked
  send_signal TERM
  ends 3
  lacks "$OUT" holds
}
