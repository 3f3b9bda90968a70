# shellcheck shell=bash
# tpe::race as an outsider gets it.

here=$ROOT/impl/race/tests
warnings=(-Wall -Wextra -Wpedantic -Werror)
clang="clang-16"
command -v "$clang" >/dev/null || clang="clang-19"
command -v "$clang" >/dev/null || clang=clang

# The tree is moved, so an absolute path in it would show.
install_tree() {
  cmake --install "$BUILD" --prefix first-place >/dev/null
  mv first-place prefix
  PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name tpe-race.pc)")
  export PKG_CONFIG_PATH
  read -ra cflags < <(pkg-config --cflags tpe-race)
  read -ra libs < <(pkg-config --libs tpe-race)
}

check_consumer() {
  exits 0 cmake -S "$here/consumer" -B out -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" \
    -DCMAKE_C_FLAGS="${warnings[*]}" "$@"
  exits 0 ninja -C out -j "$("$ROOT/.dev/jobs")"
  exits 0 ctest --test-dir out --output-on-failure --no-tests=error -R right
  exits 8 ctest --test-dir out --output-on-failure -R wrong
  prints $'\n0% tests passed'
  prints 'tpe race: violated'
  matches "$OUT" 'counter.c:16'
  exits 8 ctest --test-dir out -R notLinked
  prints 'link the program with tpe::race'
}

test_find_package() {
  install_tree
  check_consumer
  check_consumer -DPROGRAMS="$here/programs" -DCMAKE_CXX_FLAGS="${warnings[*]} -fsanitize=thread"
}

check_pkg_config() {
  command -v "$1" >/dev/null || skip "$1 is not installed"
  install_tree
  local source=$here/consumer/counter.c
  "$1" "${warnings[@]}" -O2 -Wl,--as-needed "${cflags[@]}" "${libs[@]}" "$source" -o in-one-step
  "$1" "${warnings[@]}" -c "$source" "${cflags[@]}"
  echo 'int old;' | "$1" "${warnings[@]}" -std=c90 -O2 -fsyntax-only -x c - "${cflags[@]}"
  "$1" counter.o -o in-two-steps "${libs[@]}"
  for program in ./in-one-step ./in-two-steps; do
    TPE_RACE_SCHEDULES=100 exits 0 "$program"
    TPE_RACE=1 exits 1 "$program" wrong
    matches "$OUT" 'increment[^:]*counter.c:16'
  done
}

test_pkg_config_with_gcc() { check_pkg_config gcc; }
test_pkg_config_with_clang() { check_pkg_config "$clang"; }

test_pkg_config_serves_a_program_with_a_pool() {
  install_tree
  g++ -std=c++20 "$here/programs/with_pool.cpp" -o with_pool "${cflags[@]}" "${libs[@]}"
  TPE_RACE_SCHEDULES=10 exits 0 ./with_pool
}

test_gcc_gets_its_plugin() {
  install_tree
  [ -n "$(find prefix -name tpe-hooks.so)" ] || skip "GCC's headers for plugins are not installed"
  gcc "${warnings[@]}" "$here/consumer/last_use.c" -o last_use "${cflags[@]}" "${libs[@]}"
  TPE_RACE=1 exits 1 ./last_use
  prints 'touch last_use.c:18'
  check_consumer
  exits 8 ctest --test-dir out --output-on-failure -R lastUse
  prints 'touch last_use.c:18'
}

test_clang_hooks_a_loop_that_it_could_vectorise() {
  command -v "$clang" >/dev/null || skip "$clang is not installed"
  install_tree
  echo 'int all[64]; void add(void) { for (int i = 0; i < 64; ++i) all[i] += 2; }' >loop.c
  exits 0 "$clang" -O2 -mavx2 -S loop.c -o - "${cflags[@]}"
  prints __tsan_write4
}

test_wrong_builds_are_refused() {
  install_tree
  local source=$here/consumer/counter.c
  gcc "$source" -o sanitized -fsanitize=thread
  gcc "$source" -o both_runtimes -fsanitize=thread "${libs[@]}"
  gcc "$source" -o no_hooks "${libs[@]}"
  gcc "$source" -o libcounter.so -shared -fPIC "${cflags[@]}" "${libs[@]}"
  gcc -o behind_libc "$PWD/libcounter.so"
  for program in sanitized both_runtimes no_hooks behind_libc; do
    exits 2 tpe race -- "./$program" wrong
    complains tpe::race
  done
}
