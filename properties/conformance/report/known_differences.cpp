#include "properties/conformance/report/known_differences.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "model/scenario/json_file.hpp"
#include "model/scenario/spelling.hpp"
#include "properties/conformance/report/report.hpp"

namespace tpe::conformance {
namespace {

using model::jsonString;
using model::JsonValue;

void readPatterns(const std::optional<JsonValue>& list, const std::vector<Case>& cases,
                  std::vector<std::string>& patterns) {
    for (const JsonValue& entry : list ? list->elements() : std::vector<JsonValue>{}) {
        const std::string pattern = fmt::format("{}", fmt::join(model::wordsOf(entry.text()), " "));
        const auto isNamed = [&](const Case& each) { return nameMatches(pattern, each.name); };
        if (!nameMatches("generated/*", pattern) && std::ranges::none_of(cases, isNamed)) {
            entry.fail("no case is named " + model::quote(pattern));
        }
        patterns.push_back(pattern);
    }
}

std::string namesJson(std::string_view key, const std::vector<std::string>& names) {
    if (names.empty()) {
        return {};
    }
    return fmt::format(",\n  \"{}\": [\n    {}]", key, fmt::join(names, ",\n    "));
}

}  // namespace

KnownDifferences readKnownDifferences(const std::string& path, const std::vector<Case>& cases) {
    const JsonValue document = JsonValue::read(path);
    document.required("version").wholeNumber(1, 1);
    document.allowOnly({"version", "differences"});
    KnownDifferences known;
    for (const JsonValue& group : document.required("differences").elements()) {
        group.allowOnly({"cause", "cases", "racy"});
        readPatterns(group.optional("cases"), cases, known.failing);
        readPatterns(group.optional("racy"), cases, known.racy);
    }
    return known;
}

std::string knownDifferencesJson(const std::vector<Result>& results) {
    std::vector<std::string> groups;
    for (const auto& [cause, members] : groupByCause(results)) {
        std::vector<std::string> failing;
        std::vector<std::string> racy;
        for (const Result* result : members) {
            (result->verdict == Verdict::racy ? racy : failing)
                .push_back(jsonString(result->testCase.name));
        }
        groups.push_back(fmt::format("\n {{\"cause\": {}{}{}}}", jsonString(cause),
                                     namesJson("cases", failing), namesJson("racy", racy)));
    }
    return fmt::format("{{\"version\": 1, \"differences\": [{}\n]}}\n", fmt::join(groups, ","));
}

Standing standingOf(const Result& result, const KnownDifferences& known) {
    const auto namesIt = [&](const std::string& pattern) {
        return nameMatches(pattern, result.testCase.name);
    };
    const bool mayFail = std::ranges::any_of(known.racy, namesIt);
    const bool mustFail = !mayFail && std::ranges::any_of(known.failing, namesIt);
    if (isFailure(result.verdict)) {
        return mayFail || mustFail ? Standing::known : Standing::unlisted;
    }
    return mustFail ? Standing::stale : Standing::fine;
}

bool nameMatches(const std::string& pattern, const std::string& name) {
    return ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace tpe::conformance
