#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "impl/trace/trace.hpp"
#include "model/scenario/scenario.hpp"
#include "properties/parts/kinds.hpp"
#include "properties/report/ci_options.hpp"
#include "properties/report/exit_status.hpp"

namespace tpe::commands {

using reports::ExitStatus;

// What the commands that take scenario files have in common.
struct FileRequest {
    std::vector<std::string> files;
    model::Semantics semantics = model::Semantics::repaired;
    bool json = false;
    reports::CiOptions ci;
};

// Makes one file's result inconclusive, for the cause in the message.
struct Unchecked : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A file's scenario, of whatever kind.
struct ScenarioFile {
    std::string path;
    model::JsonValue json;
    std::variant<model::Scenario, parts::Part> content;
};

using Examine = std::function<trace::Result(const ScenarioFile&)>;

// Calls `examine`, which prints its result, for each file of the shard, and publishes the results.
// A bad file does not keep the others from their check. Those that a stop does are inconclusive,
// and so are a scenario with no call and a shard with no file.
ExitStatus examineEachFile(const FileRequest& request, const Examine& examine);

}  // namespace tpe::commands
