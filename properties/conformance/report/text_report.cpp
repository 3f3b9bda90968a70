#include <fmt/format.h>

#include "properties/conformance/report/report.hpp"

namespace tpe::conformance {
namespace {

constexpr std::size_t explainedPerCause = 2;

std::string casesText(std::size_t count) {
    return fmt::format("{} case{}", count, count == 1 ? "" : "s");
}

std::string indented(std::string_view text) {
    std::string result;
    bool atLineStart = true;
    for (const char c : text) {
        result.append(atLineStart ? "      " : "").push_back(c);
        atLineStart = c == '\n';
    }
    return result;
}

std::string section(std::string_view title, const std::string& body) {
    return body.empty() ? "" : fmt::format("{}\n{}\n", title, body);
}

std::string caseLine(const Result& result, std::string_view note = "") {
    return fmt::format("  {} ({}): {}{}\n", result.testCase.name, result.testCase.basis,
                       verdictText(result), note);
}

std::string causeSection(const CauseGroup& group, const Report& report, bool showAll) {
    std::string body;
    std::size_t known = 0;
    std::size_t explained = 0;
    for (const Result* result : group.results) {
        const bool isKnown = standingOf(*result, report.known) == Standing::known;
        known += isKnown ? 1 : 0;
        if (showAll || !isKnown) {
            body += caseLine(*result, isKnown ? ", known" : "");
        }
        if (showAll || (!isKnown && explained++ < explainedPerCause)) {
            body += indented(explain(*result, report));
        }
    }
    return fmt::format("Cause: {} ({}{})\n{}\n", group.cause, casesText(group.results.size()),
                       known > 0 ? fmt::format(", {} known", known) : "", body);
}

std::string unsupportedSection(const Report& report) {
    std::map<std::string, std::size_t> casesByFeature;
    for (const Result& result : report.results) {
        for (const std::string& feature : result.missing) {
            ++casesByFeature[feature];
        }
    }
    std::string body;
    for (const auto& [feature, count] : casesByFeature) {
        body += fmt::format("  {}: {}\n", feature, casesText(count));
    }
    return section("Unsupported, for want of", body);
}

std::string summary(const Report& report) {
    std::vector<std::string> counts;
    counts.reserve(verdictNames.size());
    for (std::size_t index = 0; index < verdictNames.size(); ++index) {
        counts.push_back(fmt::format("{} {}", verdictNames[index],
                                     countOf(static_cast<Verdict>(index), report)));
    }
    std::string text = fmt::format("{}: {} in {:.1f} s, settled by the {} rule\n  {}\n",
                                   report.port, casesText(report.results.size()), report.seconds,
                                   report.settleRule, fmt::join(counts, ", "));
    if (!report.gaugesNotCompared.empty()) {
        text += fmt::format("  not compared: {}\n", fmt::join(report.gaugesNotCompared, ", "));
    }
    if (report.notRun > 0) {
        text += fmt::format("  stopped with {} not run\n", casesText(report.notRun));
    }
    return text;
}

}  // namespace

std::string textReport(const Report& report, bool showAll) {
    std::string others;
    std::string stale;
    std::string faults;
    for (const Result& result : report.results) {
        if (showAll && !isFailure(result.verdict)) {
            others += caseLine(result);
        }
        if (standingOf(result, report.known) == Standing::stale) {
            stale += caseLine(result);
        }
        if (result.verdict == Verdict::passes && !result.semantics.empty()) {
            faults += fmt::format("  {}: {} ({})\n", result.testCase.fault,
                                  result.semantics == "jdk" ? "inherited" : "repaired",
                                  result.testCase.name);
        }
    }
    std::string text = section("Cases that did not fail", others);
    for (const CauseGroup& group : groupByCause(report.results)) {
        text += causeSection(group, report, showAll);
    }
    return text +
           section("Listed as known differences, but did not fail; take them off the list", stale) +
           unsupportedSection(report) +
           section("Faults of the JDK (either outcome conforms)", faults) + summary(report);
}

}  // namespace tpe::conformance
