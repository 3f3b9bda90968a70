#include <gtest/gtest.h>

#include "counter.hpp"

TEST(Counter, racy) {
    const tpe::sim::Result result = checkCounter(true);
    EXPECT_TRUE(result.ok()) << result.report();
}

TEST(Counter, mended) {
    EXPECT_TRUE(checkCounter(false).ok());
}
