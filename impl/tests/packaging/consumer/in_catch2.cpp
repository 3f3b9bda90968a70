// Debian 12 has Catch2 version 2; later releases have version 3.
#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "counter.hpp"

TEST_CASE("racy") {
    const tpe::sim::Result result = checkCounter(true);
    INFO(result.report());
    REQUIRE(result.ok());
}

TEST_CASE("mended") {
    REQUIRE(checkCounter(false).ok());
}
