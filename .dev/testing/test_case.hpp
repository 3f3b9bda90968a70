#pragma once

#ifdef TPE_CPPUNIT_STAND_IN
#include "testing/cppunit_stand_in.hpp"
#else
#include <cppunit/TestAssert.h>
#endif

#include <functional>
#include <string>

namespace tpe::testing {

// Adds a CppUnit case named "Suite.case". Call it during static initialisation; a table of cases
// calls it in a loop.
bool registerCase(const std::string& name, std::function<void()> body);

}  // namespace tpe::testing

#define TEST_CASE(suite, name)                                          \
    static void suite##_##name();                                       \
    [[maybe_unused]] static const bool suite##_##name##_registered =    \
        ::tpe::testing::registerCase(#suite "." #name, suite##_##name); \
    static void suite##_##name()
