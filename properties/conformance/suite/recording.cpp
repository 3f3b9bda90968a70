#include "properties/conformance/suite/recording.hpp"

namespace tpe::conformance {

void recordOutcome(Case& testCase, const std::string& semantics, Examiner& examiner) {
    const bool isRepaired = semantics == "repaired";
    if (isRepaired && testCase.fault.empty()) {
        return;
    }
    if (const Words missing = featuresMissing(testCase, examiner.port()); !missing.empty()) {
        throw std::runtime_error("cannot record " + testCase.name + ": the port has no " +
                                 *missing.begin());
    }
    Outcome outcome{semantics, examiner.record(testCase)};
    if (isRepaired) {
        testCase.outcomes = {testCase.outcomes.front(), std::move(outcome)};
    } else {
        testCase.outcomes.front() = std::move(outcome);
    }
}

}  // namespace tpe::conformance
