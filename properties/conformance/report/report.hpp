#pragma once

#include <string>
#include <vector>

#include "properties/conformance/judge/result.hpp"
#include "properties/conformance/report/known_differences.hpp"

namespace tpe::conformance {

// All that a run found. Each format is a function of it.
struct Report {
    std::string port;
    std::string settleRule;
    Words gaugesNotCompared;
    std::vector<Result> results;
    std::size_t notRun = 0;
    KnownDifferences known;
    double seconds = 0;
    // The command that repeats a case is these, around the options that select the case.
    std::vector<std::string> commandStart;
    std::vector<std::string> commandEnd;
};

struct CauseGroup {
    std::string cause;
    std::vector<const Result*> results;
};

// The failures, the largest group first.
std::vector<CauseGroup> groupByCause(const std::vector<Result>& results);

std::size_t countOf(Verdict verdict, const Report& report);

// "holds", "violated", or "inconclusive" if some cases were not run or none was supported.
std::string_view overallVerdict(const Report& report);

// Quoted for a POSIX shell.
std::string commandToRepeat(const Result& result, const Report& report);

// "racy (2 of 20)", "unsupported: no call submit".
std::string verdictText(const Result& result);

// The steps that led to the failure, what was expected, what came, and how to repeat it.
std::string explain(const Result& result, const Report& report);

// Unless `showAll`, it explains two cases of each cause, names the rest, and counts the passes.
std::string textReport(const Report& report, bool showAll);
std::string jsonReport(const Report& report);
// These two take a report for each port.
std::string junitReport(const std::vector<Report>& ports);
std::string htmlReport(const std::vector<Report>& ports);

}  // namespace tpe::conformance
