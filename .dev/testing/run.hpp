#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tpe::testing {

struct Case {
    std::string name;
    std::function<void()> body;
};

// True if all passed.
bool runAndReport(const std::vector<Case>& cases);

}  // namespace tpe::testing
