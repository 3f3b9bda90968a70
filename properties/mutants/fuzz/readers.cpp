#include "properties/mutants/fuzz/readers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "model/pool/model.hpp"
#include "model/scenario/json_file.hpp"
#include "properties/conformance/case_format/case_file.hpp"
#include "properties/conformance/report/known_differences.hpp"
#include "properties/conformance/session/protocol.hpp"
#include "properties/parts/kinds.hpp"
#include "properties/pool/commands/failure_file.hpp"
#include "properties/pool/refinement/replay.hpp"

namespace tpe::fuzz {
namespace {

// For the readers that take a path.
std::string fileWith(std::string_view bytes) {
    static const std::string path = "/proc/self/fd/" + std::to_string(memfd_create("input", 0));
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

void requireSame(bool same) {
    if (!same) {
        throw std::logic_error("what was read and written again reads differently");
    }
}

void readScenario(std::string_view bytes) {
    const model::JsonValue file = model::JsonValue::parse(bytes, "input");
    if (const auto part = parts::partFrom(file, model::Semantics::repaired)) {
        const nlohmann::json written = part->model->scenarioJson();
        const auto again = parts::partFrom(model::JsonValue::parse(written.dump(), "rewritten"),
                                           model::Semantics::repaired);
        requireSame(again.value().model->scenarioJson() == written);
        static_cast<void>(part->model->successors(part->model->initialState()));
        return;
    }
    const model::Scenario scenario = model::scenarioFrom(file);
    requireSame(model::parseScenario(toJson(scenario), "rewritten") == scenario);
    const model::Model model(scenario, model::Semantics::repaired);
    static_cast<void>(model.successors(model.initialState()));
}

void readFailure(std::string_view bytes) {
    const exploration::Failure failure = exploration::readFailure(fileWith(bytes));
    refinement::replay(*failure.subject, failure.schedule);
}

void readSchedule(std::string_view bytes) {
    engine::Schedule schedule;
    try {
        schedule = engine::parseSchedule(bytes);
    } catch (const std::invalid_argument& error) {
        throw model::BadInput(error.what());
    }
    requireSame(engine::parseSchedule(toString(schedule)) == schedule);
}

void readReply(std::string_view bytes) {
    try {
        conformance::parseHello(bytes);
    } catch (const model::BadInput&) {
        conformance::parseEvent(bytes);
    }
}

}  // namespace

bool feed(std::string_view reader, std::string_view bytes) {
    try {
        if (reader == "scenario") {
            readScenario(bytes);
        } else if (reader == "failure") {
            readFailure(bytes);
        } else if (reader == "schedule") {
            readSchedule(bytes);
        } else if (reader == "cases") {
            conformance::toJson(conformance::casesFrom(model::JsonValue::parse(bytes, "input")));
        } else if (reader == "known") {
            std::vector<conformance::Case> cases(1);
            cases[0].name = "growth/first";
            conformance::readKnownDifferences(fileWith(bytes), cases);
        } else {
            readReply(bytes);
        }
        return true;
    } catch (const model::BadInput&) {
        return false;
    }
}

}  // namespace tpe::fuzz
