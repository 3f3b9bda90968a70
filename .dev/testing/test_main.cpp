// Runs every case, or those named: `PROGRAM [--list] [Suite | Suite.case]...`

#include <algorithm>
#include <iostream>
#include <vector>

#include "testing/run.hpp"
#include "testing/test_case.hpp"

namespace {

std::vector<tpe::testing::Case>& allCases() {
    static std::vector<tpe::testing::Case> cases;
    return cases;
}

bool isSelected(const std::string& name, const std::vector<std::string>& selection) {
    const auto selects = [&](const std::string& wanted) {
        return name == wanted || name.starts_with(wanted + ".");
    };
    return selection.empty() || std::any_of(selection.begin(), selection.end(), selects);
}

}  // namespace

bool tpe::testing::registerCase(const std::string& name, std::function<void()> body) {
    allCases().push_back({name, std::move(body)});
    return true;
}

int main(int argc, char** argv) {
    std::vector<std::string> selection(argv + 1, argv + argc);
    const bool listOnly = std::erase(selection, "--list") > 0;

    std::vector<tpe::testing::Case>& cases = allCases();
    std::erase_if(cases, [&](const auto& each) { return !isSelected(each.name, selection); });
    if (listOnly) {
        for (const tpe::testing::Case& each : cases) {
            std::cout << each.name << '\n';
        }
        return 0;
    }
    if (cases.empty()) {
        std::cerr << "no such case; --list shows them\n";
        return 2;
    }
    return tpe::testing::runAndReport(cases) ? 0 : 1;
}
