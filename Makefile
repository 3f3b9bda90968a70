# The entry points. Each installs the packages that it needs, or says how to.

BUILD ?= build
JOBS := $(shell .dev/jobs)
PREFIX ?= /usr/local
export BUILD JOBS

.PHONY: all adapters configure verify test test-pages rust-port lint stress edges mutants tlc coverage
.PHONY: proof-audit race-cases portability gallery bench fuzz variants library install-library install package clean
.NOTPARALLEL:

# $(call prepare,GROUP...) installs groups of .dev/packages, and then lets CMake find them.
prepare = @.dev/setup library harness $(1) && cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING
compile = cmake --build $(BUILD) -j $(JOBS)
run_tests = ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error

all: configure
	$(compile) --target tpe_command

adapters:
	$(call prepare,adapters)
	$(compile) --target tpe_command

configure:
	$(call prepare)

verify:
	$(call prepare,verify)
	$(compile) --target tpe_verified
	@.dev/verify

EXCEPT_LABELS = browser|rust
test:
	$(call prepare,adapters bench test)
	$(compile)
	$(run_tests) --label-exclude '^($(EXCEPT_LABELS))$$'

test-pages:
	$(call prepare,adapters browsers)
	$(compile) --target tpe_command
	$(run_tests) --label-regex '^browser$$'

rust-port:
	$(call prepare,rust test)
	$(compile) --target tpe_command
	CARGO_TARGET_DIR=$(abspath $(BUILD))/rust properties/conformance/adapters/rust/cargo build
	$(run_tests) --label-regex '^rust$$'

lint:
	@.dev/setup library harness bench test rust lint
	.dev/lint

STRESS_SECONDS ?= 60
stress: configure
	$(compile) --target tpe_stress
	$(BUILD)/bin/tpe-stress --seconds $(STRESS_SECONDS) $(if $(SEED),--seed $(SEED)) model/scenarios/*.json

edges:
	$(call prepare,verify)
	$(compile) --target tpe_command
	@.dev/verify --all-edges

proof-audit:
	$(call prepare,test)
	$(compile) --target proof_tests
	TPE_WHOLE_AUDIT=1 $(run_tests) --verbose --label-regex '^proof$$'

mutants:
	$(call prepare,mutants)
	@properties/mutants/run $(MUTANTS)

tlc: configure
	$(compile) --target tpe_command
	@model/tla/run-tlc
	@model/tla/run-tlc --mutants

gallery: configure
	$(compile) --target gallery_tests_hooks
	$(BUILD)/tests/gallery_tests_hooks

bench:
	$(call prepare,bench)
	$(compile) --target tpe_bench executions_simulated executions_native tpe_command race_schedules
	$(BUILD)/bin/tpe-bench --plot $(BUILD)/bench.svg
	@stress/bench/simulator/measure
	@stress/bench/race/measure

variants: adapters
	@.dev/setup variants mutants
	properties/conformance/variants/run-jdk
	properties/conformance/variants/run-cpp

race-cases:
	$(call prepare,portability)
	$(compile) --target tpe_command tpe_race tpe tpe_sim tpe_sim_without_hooks
	@impl/race/tests/compilers $(BUILD)
	@.dev/testing/command-test $(BUILD) impl/race/tests/fetching.sh fetch_content

fuzz:
	@properties/mutants/fuzz/run

coverage:
	@impl/tests/coverage

portability:
	@impl/tests/portability/run $(CONFIGURATIONS)

library:
	@.dev/setup library
	cmake -S . -B $(BUILD)/install -G Ninja -DTPE_HARNESS=OFF -DCMAKE_INSTALL_PREFIX="$(abspath $(PREFIX))"
	cmake --build $(BUILD)/install -j $(JOBS)

install-library: library
	cmake --install $(BUILD)/install

install: install-library all
	cmake --install $(BUILD) --component command --prefix "$(abspath $(PREFIX))"

package: library
	cd $(BUILD)/install && cpack

clean:
	rm -rf $(BUILD)
