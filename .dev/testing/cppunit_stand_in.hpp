#pragma once

// The assertions that the libraries' tests use, for a standard library that CppUnit is not built
// for.

#include <exception>
#include <sstream>
#include <string>
#include <utility>

namespace CppUnit {

struct SourceLine {
    const char* file;
    int line;
};

// Of no narrower standard type, so that no test takes it for an exception that it expects.
class Exception : public std::exception {
public:
    explicit Exception(std::string text) : text_(std::move(text)) {}

    [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

private:
    std::string text_;
};

struct Asserter {
    [[noreturn]] static void fail(const std::string& text, const SourceLine& where) {
        throw Exception(where.file + (':' + std::to_string(where.line)) + ": " + text);
    }

    static void failIf(bool hasFailed, const std::string& text, const SourceLine& where) {
        if (hasFailed) {
            fail(text, where);
        }
    }
};

template <class T>
struct assertion_traits {
    static bool equal(const T& left, const T& right) { return left == right; }

    static std::string toString(const T& value) {
        std::ostringstream text;
        if constexpr (requires { text << value; }) {
            text << value;
        }
        return text.str();
    }
};

template <class T>
void requireEqual(const T& expected, const T& actual, const std::string& text,
                  const SourceLine& where) {
    using Traits = assertion_traits<T>;
    if (!Traits::equal(expected, actual)) {
        Asserter::fail(
            text + ": expected " + Traits::toString(expected) + ", not " + Traits::toString(actual),
            where);
    }
}

}  // namespace CppUnit

#define CPPUNIT_SOURCELINE() (CppUnit::SourceLine{__FILE__, __LINE__})
#define CPPUNIT_FAIL(text) CppUnit::Asserter::fail(text, CPPUNIT_SOURCELINE())

#define CPPUNIT_ASSERT_MESSAGE(text, condition) \
    ((condition) ? static_cast<void>(0) : CPPUNIT_FAIL(text))
#define CPPUNIT_ASSERT(condition) CPPUNIT_ASSERT_MESSAGE(#condition, condition)
#define CPPUNIT_ASSERT_LESS(bound, actual) CPPUNIT_ASSERT((actual) < (bound))

#define CPPUNIT_ASSERT_EQUAL_MESSAGE(text, expected, actual) \
    CppUnit::requireEqual(expected, actual, text, CPPUNIT_SOURCELINE())
#define CPPUNIT_ASSERT_EQUAL(expected, actual) \
    CppUnit::requireEqual(expected, actual, #actual, CPPUNIT_SOURCELINE())

// Another exception goes on, and so fails the case.
#define CPPUNIT_ASSERT_THROW_MESSAGE(text, statement, Thrown) \
    do {                                                      \
        try {                                                 \
            statement;                                        \
        } catch (const Thrown&) {                             \
            break;                                            \
        }                                                     \
        CPPUNIT_FAIL(text);                                   \
    } while (false)
#define CPPUNIT_ASSERT_THROW(statement, Thrown) \
    CPPUNIT_ASSERT_THROW_MESSAGE("no " #Thrown " from " #statement, statement, Thrown)
