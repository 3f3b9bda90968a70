BUILD ?= build
JOBS ?= $(shell nproc)
export BUILD JOBS

.PHONY: all configure test lint clean

all: configure
	cmake --build $(BUILD) -j $(JOBS) --target tpe_command

configure:
	@.dev/setup library harness
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja

test: configure
	@.dev/setup test
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error

lint: configure
	@.dev/setup lint
	@cmake -S . -B $(BUILD) >/dev/null
	.dev/lint

clean:
	rm -rf $(BUILD)
