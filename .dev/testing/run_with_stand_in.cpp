#include <exception>
#include <iostream>

#include "testing/run.hpp"
#include "testing/test_case.hpp"

namespace tpe::testing {

// An exception that is no std::exception ends the program, which fails too.
bool runAndReport(const std::vector<Case>& cases) {
    int failures = 0;
    for (const Case& each : cases) {
        try {
            each.body();
        } catch (const std::exception& failure) {
            std::cout << each.name << ": " << failure.what() << '\n';
            ++failures;
        }
    }
    std::cout << failures << " of " << cases.size() << " failed\n";
    return failures == 0;
}

}  // namespace tpe::testing
