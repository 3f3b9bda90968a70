#include <fmt/format.h>

#include "properties/conformance/report/report.hpp"

namespace tpe::conformance {
namespace {

std::string escaped(std::string_view text) {
    std::string xml;
    for (const char c : text) {
        if (c == '<' || c == '>' || c == '&' || c == '"') {
            xml += fmt::format("&#{};", int{c});
        } else {
            const bool isForbidden = static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t';
            xml += isForbidden ? ' ' : c;
        }
    }
    return xml;
}

// The element inside <testcase>, if any.
std::string_view tagFor(const Result& result, Standing standing) {
    if (standing == Standing::unlisted) {
        return result.difference ? "failure" : "error";
    }
    if (standing == Standing::stale) {
        return "failure";
    }
    return result.verdict == Verdict::passes ? "" : "skipped";
}

std::string messageFor(const Result& result, Standing standing) {
    if (standing == Standing::stale) {
        return "listed as a known difference, but " + verdictText(result);
    }
    return (standing == Standing::known ? "known: " : "") + verdictText(result) +
           (result.cause.empty() ? "" : ": " + result.cause);
}

}  // namespace

std::string junitReport(const Report& report) {
    std::map<std::string_view, std::size_t> counts;
    std::string cases;
    for (const Result& result : report.results) {
        const std::string& name = result.testCase.name;
        const Standing standing = standingOf(result, report.known);
        const std::string_view tag = tagFor(result, standing);
        ++counts[tag];
        cases +=
            fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}">)",
                        escaped(name.substr(0, name.find('/'))), escaped(name), result.seconds);
        if (!tag.empty()) {
            cases += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", tag,
                                 escaped(messageFor(result, standing)),
                                 isFailure(result.verdict) ? escaped(explain(result, report)) : "");
        }
        cases += "</testcase>\n";
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
    <properties><property name="settleRule" value="{}"/></properties>
{}  </testsuite>
</testsuites>
)",
                       escaped(report.port), report.results.size(), counts["failure"],
                       counts["error"], counts["skipped"], report.seconds, report.settleRule,
                       cases);
}

}  // namespace tpe::conformance
