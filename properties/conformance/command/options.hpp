#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "properties/command/command.hpp"

namespace tpe::conformance {

// The command line of `tpe conform`.
struct Options {
    std::string adapter;
    std::vector<std::string> command;
    std::string semantics;

    std::string cases;
    std::vector<std::string> patterns;
    std::vector<std::string> tags;
    std::vector<std::string> ignore;
    std::optional<int> generate;
    std::uint32_t seed = 1;
    bool list = false;

    std::string settle;
    int quietPeriod = 20;
    int deadline = 10;
    int jobs = 4;
    int repeat = 1;
    bool failFast = false;
    bool record = false;

    std::string known;
    std::string writeKnown;
    std::string junit;
    bool json = false;
    bool all = false;
    bool trace = false;
};

command::ExitStatus conform(const Options& options);

}  // namespace tpe::conformance
