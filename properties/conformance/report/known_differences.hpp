#pragma once

#include <string>
#include <vector>

#include "properties/conformance/judge/result.hpp"

namespace tpe::conformance {

// A port's own list of the cases that it fails. An entry is a case's name or a pattern with *.
struct KnownDifferences {
    std::vector<std::string> failing;
    std::vector<std::string> racy;  // These may pass or fail.
};

enum class Standing { fine, known, unlisted, stale };

// Refuses an entry that names none of `cases`. Throws model::BadInput.
KnownDifferences readKnownDifferences(const std::string& path, const std::vector<Case>& cases);

// The list that these results bear out.
std::string knownDifferencesJson(const std::vector<Result>& results);

Standing standingOf(const Result& result, const KnownDifferences& known);

inline bool failsTheRun(Standing standing) {
    return standing == Standing::unlisted || standing == Standing::stale;
}

// Apart from letter case.
bool nameMatches(const std::string& pattern, const std::string& name);

}  // namespace tpe::conformance
