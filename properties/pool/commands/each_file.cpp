#include "properties/pool/commands/each_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "impl/trace/text.hpp"
#include "model/scenario/read_file.hpp"
#include "properties/report/console.hpp"
#include "properties/report/json.hpp"
#include "properties/report/report_files.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

trace::Result printUnchecked(const std::string& subject, const std::string& cause,
                             const FileRequest& request) {
    trace::Result result{subject, trace::Verdict::inconclusive, "inconclusive: " + cause};
    const reports::Json json{{"scenario", subject},
                             {"semantics", nameOf(request.semantics)},
                             {"verdict", nameOf(result.verdict)},
                             {"violated", reports::Json::array()},
                             {"limit", cause}};
    reports::printResult(request.json ? reports::jsonLine(json) : textOf(result));
    return result;
}

ScenarioFile readAnyScenario(const std::string& path, model::Semantics semantics) {
    const model::JsonValue json = model::JsonValue::read(path);
    if (const std::optional<parts::Part> part = parts::partFrom(json, semantics)) {
        return {path, json, *part};
    }
    return {path, json, model::scenarioFrom(json)};
}

bool makesNoCall(const ScenarioFile& scenario) {
    if (const auto* const part = std::get_if<parts::Part>(&scenario.content)) {
        return part->model->successors(part->model->initialState()).empty();
    }
    return std::ranges::all_of(std::get<model::Scenario>(scenario.content).threads,
                               std::ranges::empty);
}

trace::Result examineOrExplain(const std::string& file, const FileRequest& request,
                               const Examine& examine) {
    if (reports::stopRequested()) {
        return printUnchecked(file, "stopped before it was read", request);
    }
    try {
        const ScenarioFile scenario = readAnyScenario(file, request.semantics);
        if (makesNoCall(scenario)) {
            return printUnchecked(file, "nothing was checked, since the scenario makes no call",
                                  request);
        }
        return examine(scenario);
    } catch (const model::BadInput& error) {
        reports::printMessage(fmt::format("tpe: {}\n", error.what()));
        return {file, trace::Verdict::badInput, error.what()};
    } catch (const Unchecked& cause) {
        return printUnchecked(file, cause.what(), request);
    } catch (const model::ReadStopped&) {
        return printUnchecked(file, "stopped while waiting for its text", request);
    } catch (const std::bad_alloc&) {
        return printUnchecked(file, "out of memory", request);
    }
}

}  // namespace

ExitStatus examineEachFile(const FileRequest& request, const Examine& examine) {
    std::vector<trace::Result> results;
    for (const std::string& file : request.ci.shard.of(request.files)) {
        results.push_back(examineOrExplain(file, request, examine));
    }
    if (results.empty()) {
        const std::string cause = "nothing was checked, since there are fewer files than shards";
        results.push_back(printUnchecked(request.ci.shard.name(), cause, request));
    }
    return publish(request.ci, std::move(results));
}

}  // namespace tpe::commands
