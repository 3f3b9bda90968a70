#include "support/assertions.hpp"

#include "tpe/detail/finally.hpp"
#include "tpe/exceptions.hpp"

namespace tpe::testing {

std::exception_ptr thrownBy(const std::function<void()>& call) {
    return detail::failureOf(call);
}

std::string whatOf(const std::exception_ptr& failure) {
    return failure ? detail::messageOf(failure) : "nothing";
}

void assertContains(const std::string& text, std::initializer_list<std::string_view> parts,
                    const CppUnit::SourceLine& where) {
    for (const std::string_view part : parts) {
        CppUnit::Asserter::failIf(text.find(part) == std::string::npos,
                                  "no \"" + std::string(part) + "\" in \"" + text + '"', where);
    }
}

}  // namespace tpe::testing

bool CppUnit::assertion_traits<std::vector<int>>::equal(const std::vector<int>& left,
                                                        const std::vector<int>& right) {
    return left == right;
}

std::string CppUnit::assertion_traits<std::vector<int>>::toString(const std::vector<int>& values) {
    std::string text = "[";
    for (const int value : values) {
        text += ' ' + std::to_string(value);
    }
    return text + " ]";
}
