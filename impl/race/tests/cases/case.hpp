#pragma once

// Small programs with no tpe header, each in a right and a wrong form. ../check-cases runs them.

#include <array>
#include <cassert>
#include <chrono>
#include <initializer_list>
#include <span>

namespace cases {

using namespace std::chrono_literals;

struct Case {
    const char* name;
    void (*body)(bool isRight);
    // How the wrong form ends: a regular expression for the failure, or else for the verdict.
    const char* outcome;
    // A regular expression that its report must match.
    const char* says = "";
};

std::span<const Case> copyCases();
std::span<const Case> extentCases();
std::span<const Case> failureCases();
std::span<const Case> galleryCases();
std::span<const Case> libraryCases();
std::span<const Case> lifetimeCases();
std::span<const Case> litmusCases();
std::span<const Case> posixCases();
std::span<const Case> processCases();
std::span<const Case> serviceCases();
std::span<const Case> standardCases();
std::span<const Case> streamCases();

// Refers to a lambda. A std::thread or std::function of each would take seconds to compile.
class Action {
public:
    template <class Lambda>
    Action(const Lambda& lambda)
        : lambda_(&lambda),
          call_([](const void* target) { (*static_cast<const Lambda*>(target))(); }) {}

    void operator()() const { call_(lambda_); }

private:
    const void* lambda_;
    void (*call_)(const void*);
};

// Runs each on a std::thread of its own, and joins them.
void together(std::initializer_list<Action> actions);
// The same, and only the right form locks.
void underLock(bool isRight, Action first, Action second);

// Keeps the optimiser from dropping an access.
void use(int value);
void escape(const void* address);

}  // namespace cases
