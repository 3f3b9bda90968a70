#pragma once

#include <exception>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "testing/test_case.hpp"

namespace tpe::testing {

// What `call` throws, or null.
[[nodiscard]] std::exception_ptr thrownBy(const std::function<void()>& call);
// The exception's what(), or "nothing" for null.
[[nodiscard]] std::string whatOf(const std::exception_ptr& failure);

void assertContains(const std::string& text, std::initializer_list<std::string_view> parts,
                    const CppUnit::SourceLine& where);

// Asserts that the statement throws that type, with a message that holds each of the texts.
#define ASSERT_THROWS_SAYING(statement, Exception, ...)                                         \
    do {                                                                                        \
        try {                                                                                   \
            statement;                                                                          \
            CPPUNIT_FAIL("no " #Exception " from " #statement);                                 \
        } catch (const Exception& thrown) {                                                     \
            ::tpe::testing::assertContains(thrown.what(), {__VA_ARGS__}, CPPUNIT_SOURCELINE()); \
        }                                                                                       \
    } while (false)

#define ASSERT_CONTAINS(text, ...) \
    ::tpe::testing::assertContains(text, {__VA_ARGS__}, CPPUNIT_SOURCELINE())

}  // namespace tpe::testing

// Lets CPPUNIT_ASSERT_EQUAL show both lists.
template <>
struct CppUnit::assertion_traits<std::vector<int>> {
    static bool equal(const std::vector<int>& left, const std::vector<int>& right);
    static std::string toString(const std::vector<int>& values);
};
