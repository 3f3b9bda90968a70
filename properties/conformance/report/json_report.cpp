#include <fmt/format.h>

#include "model/scenario/json_file.hpp"
#include "properties/conformance/case_format/case_file.hpp"
#include "properties/conformance/report/report.hpp"

namespace tpe::conformance {
namespace {

using model::jsonString;

std::string observationJson(const Observation& observation) {
    return fmt::format(R"({{"answer": {}, "events": {}, "gauges": {}}})",
                       jsonString(observation.answer), jsonList(observation.events),
                       toJson(observation.gauges));
}

std::string differenceJson(const Difference& difference, const Case& testCase) {
    std::vector<std::string> calls;
    for (std::size_t index = 0; index <= difference.step; ++index) {
        calls.push_back(toString(testCase.steps[index].call));
    }
    std::string json = fmt::format(
        R"({{"step": {}, "calls": {}, "expected": {}, "actual": {})", difference.step + 1,
        jsonList(calls), observationJson(difference.expected), observationJson(difference.actual));
    if (difference.cameAfter) {
        json += fmt::format(R"(, "notBefore": {}, "cameAfter": {})",
                            testCase.steps[difference.step].notBefore->count(),
                            difference.cameAfter->count());
    }
    return json + '}';
}

std::string resultJson(const Result& result, const Report& report) {
    constexpr std::array standings{"fine", "known", "unlisted", "stale"};
    const Case& testCase = result.testCase;
    std::string json = fmt::format(
        R"({{"name": {}, "basis": "{}", "verdict": "{}", "standing": "{}", "attempts": {}, )"
        R"("failures": {}, "seconds": {:.3f})",
        jsonString(testCase.name), testCase.basis, nameOf(result.verdict),
        standings.at(static_cast<std::size_t>(standingOf(result, report.known))), result.attempts,
        result.failures, result.seconds);
    if (!result.missing.empty()) {
        json += R"(, "missing": )" + jsonList(result.missing);
    }
    if (!result.semantics.empty()) {
        json += fmt::format(R"(, "fault": {}, "semantics": "{}")", jsonString(testCase.fault),
                            result.semantics);
    }
    if (isFailure(result.verdict)) {
        json += fmt::format(R"(, "cause": {}, "repeat": {})", jsonString(result.cause),
                            jsonString(commandToRepeat(result, report)));
    }
    if (result.difference) {
        json += R"(, "difference": )" + differenceJson(*result.difference, testCase);
    }
    return json + '}';
}

}  // namespace

std::string jsonReport(const Report& report) {
    std::vector<std::string> counts;
    counts.reserve(verdictNames.size());
    for (std::size_t index = 0; index < verdictNames.size(); ++index) {
        counts.push_back(fmt::format(R"("{}": {})", verdictNames[index],
                                     countOf(static_cast<Verdict>(index), report)));
    }
    std::vector<std::string> results;
    results.reserve(report.results.size());
    for (const Result& result : report.results) {
        results.push_back(resultJson(result, report));
    }
    return fmt::format(
        R"({{"version": 1, "port": {}, "verdict": "{}", "settleRule": "{}", "seconds": {:.2f}, )"
        R"("counts": {{{}}}, "notRun": {}, "gaugesNotCompared": {}, "cases": [{}]}})"
        "\n",
        jsonString(report.port), overallVerdict(report), report.settleRule, report.seconds,
        fmt::join(counts, ", "), report.notRun, jsonList(report.gaugesNotCompared),
        fmt::join(results, ", "));
}

}  // namespace tpe::conformance
