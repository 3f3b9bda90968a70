#include <cppunit/CompilerOutputter.h>
#include <cppunit/TestCase.h>
#include <cppunit/TestResult.h>
#include <cppunit/TestResultCollector.h>

#include <iostream>
#include <list>

#include "testing/run.hpp"

namespace tpe::testing {
namespace {

class FunctionCase : public CppUnit::TestCase {
public:
    explicit FunctionCase(const Case& own) : TestCase(own.name), body_(own.body) {}

    void runTest() override { body_(); }

private:
    const std::function<void()>& body_;
};

}  // namespace

bool runAndReport(const std::vector<Case>& cases) {
    std::list<FunctionCase> tests(cases.begin(), cases.end());
    CppUnit::TestResult result;
    CppUnit::TestResultCollector collector;
    result.addListener(&collector);
    for (FunctionCase& test : tests) {
        test.run(&result);
    }
    CppUnit::CompilerOutputter(&collector, std::cout).write();
    return collector.wasSuccessful();
}

}  // namespace tpe::testing
