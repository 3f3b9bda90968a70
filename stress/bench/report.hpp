#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "stress/bench/rounds.hpp"

namespace tpe::bench {

// A Markdown table, a line at a time.
std::string tableHeader(const std::vector<std::string>& contenders);
std::string tableLine(const Row& row);

// A line for each contender that did the work.
std::string jsonLines(const std::vector<std::string>& contenders, const Row& row);

inline constexpr std::string_view plotCaption =
    "How many times tpe's cost each pool needs. Right of 1×, tpe wins.";

std::string plotAsSvg(const std::vector<std::string>& contenders, const std::vector<Row>& rows);

}  // namespace tpe::bench
