#!/usr/bin/env bash
# The example in Rust, which `make rust-port` has built.

crate=$ROOT/properties/conformance/adapters/rust
built=$BUILD/rust

test_itPassesEveryCaseThatItSupports() {
  exits 0 tpe conform --schedules 10 --json -- "$built/debug/rust-port"
  equals '["passes"]' "$(in_json '[.cases[] | select(.name | startswith("stepped/")).verdict] | unique')"
  [ "$(in_json .counts.passes)" -ge 275 ]
}

# The port has none of the protocol's extras, so the scenarios that need one are inconclusive.
test_itTakesJavasSteps() {
  exits 3 tpe explore --json --literal --schedules 10 "$SCENARIOS"/*.json -- "$built/debug/rust-port"
  local verdicts
  verdicts=$(in_json 'select(.limit // "" | contains("the port lacks") | not) | .verdict')
  equals holds "$(sort -u <<<"$verdicts")"
  (($(wc -l <<<"$verdicts") >= 47)) || fail "too few scenarios were checked: $verdicts"
}

# seed EDIT...: builds $port with these sed scripts applied to the pool.
seed() {
  local edit
  if [ ! -d crate ]; then
    mkdir crate
    cp -r "$crate"/{cargo,Cargo.toml,src} crate
    cp -a "$built" crate/target
  fi
  cp "$crate/src/pool.rs" crate/src
  for edit in "$@"; do
    cp crate/src/pool.rs before
    sed -i "$edit" crate/src/pool.rs
    ! cmp --silent before crate/src/pool.rs || fail "it changes nothing: $edit"
  done
  CARGO_TARGET_DIR=$PWD/crate/target crate/cargo build --quiet
  port=crate/target/debug/rust-port
}

# is_caught CASE PROPERTY EDIT
is_caught() {
  seed "$3"
  exits 1 tpe conform --case "stepped/$1" --json -- "$port"
  equals "some schedule violates $2" "$(in_json '.cases[0].cause')"
}

# The tutorial seeds another.
test_seededRacesAreCaught() {
  is_caught shutdown-twice TerminalState \
    's/if self.ctl.cas(c, TIDYING) {/self.ctl.store(TIDYING); if true {/'
  is_caught queue-at-stop StopInterruptsAll \
    's/(sync::interrupted() && is_stopping())/(sync::interrupted() \&\& false)/'
  is_caught submit-at-stop NoDataRace \
    '/\[6\]/s/let _held = self.main_lock.lock();//'
}

test_otherRepairsOfR1AndR2Conform() {
  # Java's recheck, then a worker for the queue; and the policy's look and poll under the main lock.
  seed 's/if self.ctl.load() >= STOP {/if self.ctl.load() >= if first.is_some() { SHUTDOWN } else { STOP } {/' \
    's/self.add_worker_failed(Some(&worker));/& self.add_worker(\&mut None, \&self.max);/' \
    's/let mut found_nothing = false;/& let _held = self.main_lock.lock();/'
  exits 0 tpe conform --case 'fault/*' -- "$port"
  prints "repaired: it rejects the first task and runs the second"
  prints "R2 discard-oldest hang: repaired: it"
}
