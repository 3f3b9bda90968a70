// Runs every case, or those named: `PROGRAM [--list] [Suite | Suite.case]...`

#include <cppunit/CompilerOutputter.h>
#include <cppunit/TestCase.h>
#include <cppunit/TestResult.h>
#include <cppunit/TestResultCollector.h>

#include <algorithm>
#include <iostream>
#include <list>
#include <vector>

#include "testing/test_case.hpp"

namespace {

class FunctionCase : public CppUnit::TestCase {
public:
    FunctionCase(const std::string& name, std::function<void()> body)
        : TestCase(name), body_(std::move(body)) {}

    void runTest() override { body_(); }

private:
    std::function<void()> body_;
};

std::list<FunctionCase>& allCases() {
    static std::list<FunctionCase> cases;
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
    allCases().emplace_back(name, std::move(body));
    return true;
}

int main(int argc, char** argv) {
    std::vector<std::string> selection(argv + 1, argv + argc);
    const bool listOnly = std::erase(selection, "--list") > 0;

    CppUnit::TestResult result;
    CppUnit::TestResultCollector collector;
    result.addListener(&collector);
    for (FunctionCase& testCase : allCases()) {
        if (!isSelected(testCase.getName(), selection)) {
            continue;
        }
        if (listOnly) {
            std::cout << testCase.getName() << '\n';
        } else {
            testCase.run(&result);
        }
    }
    if (listOnly) {
        return 0;
    }
    if (collector.runTests() == 0) {
        std::cerr << "no such case; --list shows them\n";
        return 2;
    }
    CppUnit::CompilerOutputter(&collector, std::cout).write();
    return collector.wasSuccessful() ? 0 : 1;
}
