# shellcheck shell=bash
# `tpe race`, and linked programs that are run by themselves.

table=$BUILD/tests/race_cases
tally=$BUILD/tests/race_tally

# script NAME LINE...
script() {
  printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
  chmod +x "$1"
}

test_json_line() {
  exits 1 tpe race --json -- "$table" wrong/lock-order
  equals 'violated deadlock false true' "$(in_json '"\(.verdict) \(.failure) \(.complete) \(.schedules > 0)"')"
  exits 0 tpe race --json --schedules 50 -- "$table" right/lost-update
  equals '["holds",null,null,50,false]' "$(in_json '[.verdict, .failure, .schedule, .schedules, .complete]')"
}

test_seed_decides_the_search() {
  search() { exits 1 tpe race --json --seed "$1" -- "$table" wrong/aba-problem && in_json .schedules; }
  equals "$(search 1)" "$(search 1)"
  [ "$(for seed in 1 2 3 4; do search $seed; done | sort -u | wc -l)" -gt 1 ]
}

test_report_says_how_to_repeat_it() {
  cp "$table" 'my "cases"'
  exits 1 tpe race --ignore-races --max-delay 2 -- './my "cases"' wrong/lost-update
  grep -v -e '^Found' -e '^Repeat' -e '^.\./my' "$OUT" >found
  exits 1 sh -c "$(sed -n 's/^Repeat: //p' "$OUT")"
  grep -v -e '^Found' -e '^Repeat' -e '^.\./my' "$OUT" | diff found -
}

test_replay_of_another_program_has_no_verdict() {
  exits 1 tpe race --json -- "$table" wrong/lock-order
  exits 3 tpe race --replay "$(in_json .schedule)" -- "$table" right/virtual-time
}

test_replay_in_gdb() {
  command -v gdb >/dev/null || skip "gdb is not installed"
  exits 1 tpe race --json -- "$tally"
  exits 0 tpe race --replay "$(in_json .schedule)" --gdb -- "$tally" <<<$'kill\nquit'
  matches "$OUT" '#[0-9]+ [^#]*tally::recordHit [^#]*tally.cpp:13'
}

test_junit_and_page() {
  exits 1 tpe race --junit race.xml --html race.html -- "$table" wrong/output-of-failing-run
  equals 1 "$(in_xml race.xml 'string(//testsuite/@failures)')"
  contains race.html '&#60;lost&#62;'
  exits 0 tpe race --junit race.xml --schedules 5 -- "$table" right/join
  equals 0 "$(in_xml race.xml 'string(//testsuite/@failures)')"
}

test_bad_options() {
  for options in '--schedules 0' '--schedules -1' '--seconds 0' '--seconds nan' '--jobs 0' \
    '--shard 3/2' '--max-delay -1' '--replay nonsense' --gdb; do
    # shellcheck disable=SC2086 # it is two words
    exits 2 tpe race $options -- "$tally"
  done
  exits 2 tpe race --replay '' -- "$tally"
  exits 2 tpe race
  exits 2 tpe race "$table" right/join
  complains 'put -- before'
  exits 2 tpe race -- ./missing
  complains 'cannot start'
}

test_jobs_and_shards_share_the_schedules() {
  script noting 'echo "$TPE_RACE_SEED" >>seeds' "exec '$table' right/lost-update"
  for shard in 1:51 2:50; do
    exits 0 tpe race --json --schedules 101 --jobs 3 --shard "${shard%:*}/2" -- ./noting
    equals "${shard#*:}" "$(in_json .schedules)"
  done
  equals 6 "$(sort -u seeds | wc -l)"
  exits 3 tpe race --schedules 1 --shard 2/2 -- ./noting
  exits 1 tpe race --jobs 3 -- "$table" wrong/lost-update
}

test_seconds_end_the_search() {
  exits 0 tpe race --seconds 0.3 -- "$table" right/lost-update
}

test_max_delay() {
  exits 0 tpe race --max-delay 0 --schedules 200 -- "$table" wrong/timed-wait
  exits 1 tpe race --max-delay 60 -- "$table" right/timed-wait
}

test_input_is_a_file_or_nothing() {
  echo 4 >status
  exits 1 tpe race --ignore-races -- "$tally" <status
  prints 'status 4'
  exits 0 tpe race --ignore-races --schedules 20 -- "$tally" < <(echo 4)
  echo 07 >status
  exits 0 tpe race --ignore-races --schedules 20 --jobs 2 -- "$tally" <status
}

test_program_that_is_not_linked() {
  exits 2 tpe race -- echo '[a,b]' '' c
  complains 'target_link_libraries(echo PRIVATE tpe::race)'
  complains '[a,b]  c'
}

test_program_that_is_not_linked_and_does_not_end() {
  exits 2 tpe race -- sleep 1000
  complains 'is not linked with tpe::race'
}

test_wrappers() {
  exits 1 tpe race -- env NAME=value timeout 100 "$tally"
  script both "'$table' wrong/join" "'$table' right/join"
  exits 1 tpe race --schedules 100 -- ./both
  script failing "'$table' right/join" 'echo "no licence" >&2' 'exit 1'
  exits 3 tpe race --schedules 5 -- ./failing
  prints 'no licence'
}

# Starts a long search, whose process is then named in the file `id`.
start_search() {
  script noting 'echo $$ >id' "exec '$table' right/lost-update"
  start tpe race --json --seconds 600 -- ./noting
  await sh -c 'ls -l "/proc/$(cat id)/fd" | grep -q memfd:tpe-race'
}

test_signal_ends_the_search() {
  start_search
  send_signal INT
  ends 3
  equals inconclusive "$(in_json .verdict)"
  [ ! -e "/proc/$(<id)" ]
}

test_runtime_that_dies_is_no_pass() {
  start_search
  kill -KILL "$(<id)"
  ends 3
}

# suppresses STATUS TEXT
suppresses() {
  printf '%b' "$2" >races.supp
  exits "$1" tpe race --schedules 20 --suppressions races.supp -- "$tally"
}

test_suppressions() {
  suppresses 1 'race:recordHit\n'
  prints recordMiss
  for rules in 'race:recordHit\nrace:recordMiss' race:tally::serve race:tally.cpp race:race_tally \
    'race:^tally::record*' 'race:^tally::hits$\nrace:misses' race_top:record \
    '\xEF\xBB\xBF# known\r\n\r\n  Race : tally::serve  # why\r\ndeadlock:other\r\n'; do
    suppresses 0 "$rules"
  done
  for rules in '' 'race:^record' 'race:tally::record$' race_top:serve mutex:serve race:TALLY; do
    suppresses 1 "$rules"
  done
}

test_suppressions_of_thread_sanitizer() {
  echo race:tally >'my races'
  TSAN_OPTIONS="halt_on_error=1:suppressions='my races' history_size=7" \
    exits 0 tpe race --schedules 20 -- "$tally"
  TSAN_OPTIONS=suppressions=missing exits 2 tpe race -- "$tally"
  complains 'cannot read missing'
}

test_bad_suppressions() {
  for rules in 'tally::serve' 'race:' 'leak:serve'; do
    suppresses 2 "# first\r\n$rules"
    complains 'races.supp:2: expected TYPE:PATTERN'
  done
  suppresses 2 '\xFF\xFEr\0a\0'
  complains UTF-16
  exits 2 tpe race --suppressions /dev/zero -- "$tally"
  complains 'larger than 1 MiB'
}

test_deadlock_cannot_be_suppressed() {
  printf '%s:*\n' race deadlock mutex >all.supp
  exits 1 tpe race --suppressions all.supp -- "$table" wrong/lock-order
}

test_plain_run() {
  exits 0 "$table" right/output-of-failing-run
  equals $'<start>\n11<kept>' "$(<"$OUT")"
  exits 7 "$table" wrong/exit-from-thread
}

test_search_without_the_command() {
  TPE_RACE=1 exits 1 "$table" wrong/lock-order
  exits 1 sh -c "$(sed -n 's/^Repeat: put \(.*\) before.*/\1/p' "$OUT") '$table' wrong/lock-order"
  prints deadlock
  TPE_RACE_SCHEDULES=20 exits 0 "$table" right/lock-order
  prints 'tpe race: holds'
  TPE_RACE_SCHEDULES=many exits 2 "$table" right/lock-order
  complains TPE_RACE_SCHEDULES
}

# checks_tickets PROGRAM RIGHT WRONG: the arguments select those tests.
checks_tickets() {
  [ -x "$BUILD/tests/$1" ] || skip "its test framework is not installed"
  exits 0 tpe race --schedules 200 -- "$BUILD/tests/$1" "$2"
  exits 1 tpe race -- "$BUILD/tests/$1" "$3"
  prints 'one ticket is sold'
  matches "$OUT" 'tickets.hpp:11'
}

test_googletest() { checks_tickets race_with_googletest --gtest_filter=-*.wrong --gtest_filter=*; }
test_catch2() { checks_tickets race_with_catch2 '[right]' '[wrong]'; }
test_cppunit() { checks_tickets race_with_cppunit Tickets.right Tickets.wrong; }

test_with_the_pool() {
  exits 0 tpe race --schedules 500 -- "$BUILD/tests/race_with_pool"
  exits 1 tpe race --json --max-delay 5 -- "$BUILD/tests/race_with_pool" wrong
  [[ $(in_json .failure) =~ data-race|assertion ]]
  prints tpe::
}

test_the_pools_lambdas_are_not_the_programs() {
  exits 1 tpe race --max-delay 5 -- "$BUILD/tests/race_with_pool" wrong
  matches "$OUT" 'execute starts thread [^[]*\[main::lambda with_pool.cpp'
}

test_a_report_names_inline_functions_and_coroutines() {
  exits 1 tpe race -- "$BUILD/tests/race_two_units"
  prints 'in increment counter.hpp:16'
  prints 'in decrement main.cpp:22'
}
