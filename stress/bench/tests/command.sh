# shellcheck shell=bash
# The arguments and the output of tpe-bench. No case judges speed.

briefly() { tpe-bench --rounds "${ROUNDS-1}" --warm-ups 0 --scale 0.002 "$@"; }
into_full_disk() { "$@" >/dev/full; }

test_runsEveryWorkload() {
  exits 0 briefly --plot plot.svg
  equals 25 "$(grep -c '^|' "$OUT")"
  xmllint --noout plot.svg
  matches "$OUT" '1,500 calls \| [^|]*\(range [^|]*\| [^|]*× \(range [^|]*\|  \|'
}

test_printsALineOfJsonForEachRowAndPeer() {
  exits 0 briefly --json --peers boost.thread,ASIO timers chain latency-99 latency-99.9
  equals "chain tpe,chain Boost.Thread,latency-99 tpe,latency-99 Asio,latency-99.9 tpe,\
latency-99.9 Asio,timers tpe,timers Asio" "$(in_json '.row + " " + .peer' | paste -sd,)"
  equals 8 "$(wc -l <"$OUT")"
  ROUNDS=3 exits 0 briefly --json --peers mutex backlog
  jq --exit-status --slurp '
    all(.rounds == 3 and .tasks == 2000 and .range[0] <= .median and .median <= .range[1])
    and .[0].ratio == null and .[1].ratio.range[1] >= .[1].range[0] / .[0].range[1]' "$OUT"
}

test_runsOnlyTheChosenPeers() {
  PATH=$BUILD/bin exits 0 briefly --peers mutex --peers onetbb empty
  prints "| Work | tpe | mutex | oneTBB |"
  PATH=$BUILD/bin exits 2 briefly --peers jdk empty
  complains "cannot start java"
  exits 2 briefly --peers folly
  complains moodycamel
}

helpers() { cat "/proc/$STARTED/task/$STARTED/children"; }
has_helpers() { [ "$(helpers | wc -w)" -eq "$1" ]; }
is_gone() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }

test_leavesNoProcessBehindWhenKilled() {
  start tpe-bench --peers jdk --rounds 1000 busy-core
  await has_helpers 2
  local processes
  processes=$(helpers)
  send_signal KILL
  ends 137
  for process in $processes; do
    await is_gone "$process"
  done
}

test_refusesToMeasureNothing() {
  for argument in --rounds=0 --scale={0,nan} --warm-ups=0x1; do
    exits 2 tpe-bench "$argument"
    complains "${argument%=*}: expected"
  done
}

test_replacesOnlyAPlot() {
  echo "<svg>mine</svg>" >drawing.svg
  exits 2 briefly --plot drawing.svg empty
  contains drawing.svg mine
  exits 2 briefly --plot empty busy
  complains "the name of a workload"
  cp "$ROOT/docs/evidence/benchmarks.svg" plot.svg
  exits 0 briefly --peers mutex --plot plot.svg EMPTY
  lacks plot.svg "Cached pool"
}

test_lostOutputIsNoPass() {
  exits 2 briefly --plot missing/plot.svg empty
  lacks "$OUT" "Work"
  exits 2 briefly --peers mutex --plot /dev/full empty
  complains "cannot write /dev/full"
  exits 2 into_full_disk briefly empty
  complains "cannot write to stdout"
}
