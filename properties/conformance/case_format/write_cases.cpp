#include <fmt/format.h>

#include "model/scenario/json_file.hpp"
#include "properties/conformance/case_format/case_file.hpp"

namespace tpe::conformance {
namespace {

using model::jsonString;
using Members = std::vector<std::string>;

std::string member(std::string_view key, std::string_view json) {
    return fmt::format("\"{}\": {}", key, json);
}

std::string object(const Members& members) {
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string poolJson(const Pool& pool) {
    const Pool usual;
    Members members{member("core", std::to_string(pool.core)),
                    member("max", std::to_string(pool.max))};
    if (pool.keepAlive != usual.keepAlive) {
        members.push_back(member("keepAlive", std::to_string(pool.keepAlive)));
    }
    if (pool.queue == "bounded") {
        members.push_back(member("queue", std::to_string(pool.capacity)));
    } else if (pool.queue != usual.queue) {
        members.push_back(member("queue", jsonString(pool.queue)));
    }
    if (pool.policy != usual.policy) {
        members.push_back(member("policy", jsonString(pool.policy)));
    }
    return object(members);
}

std::string scriptsJson(const Case& testCase) {
    Members members;
    for (const auto& [name, script] : testCase.scripts) {
        std::vector<std::string> calls;
        for (const Call& call : script) {
            calls.push_back(toString(call));
        }
        members.push_back(member(name, jsonList(calls)));
    }
    return object(members);
}

Members observationMembers(const Outcome& outcome, std::size_t index, const Pool& pool) {
    const Observation& observation = outcome.steps[index];
    const Gauges before = index == 0 ? initialGauges(pool) : outcome.steps[index - 1].gauges;
    Gauges changes = observation.gauges;
    std::erase_if(changes,
                  [&](const auto& gauge) { return before.at(gauge.first) == gauge.second; });

    Members members;
    if (observation.answer != Observation{}.answer) {
        members.push_back(member("answer", jsonString(observation.answer)));
    }
    if (!observation.events.empty()) {
        members.push_back(member("events", jsonList(observation.events)));
    }
    if (!changes.empty()) {
        members.push_back(member("gauges", toJson(changes)));
    }
    return members;
}

std::string stepJson(const Case& testCase, std::size_t index) {
    const Step& step = testCase.steps[index];
    Members members{member("call", jsonString(toString(step.call)))};
    if (step.caller != Step{}.caller) {
        members.push_back(member("on", jsonString(step.caller)));
    }
    if (step.notBefore) {
        members.push_back(member("notBefore", std::to_string(step.notBefore->count())));
    }
    if (!step.snapshot) {
        members.push_back(member("snapshot", "false"));
    }
    const Members jdk = observationMembers(testCase.outcomes.front(), index, testCase.pool);
    const Members repaired = observationMembers(testCase.outcomes.back(), index, testCase.pool);
    members.insert(members.end(), jdk.begin(), jdk.end());
    if (repaired != jdk) {
        members.push_back(member("repaired", object(repaired)));
    }
    return object(members);
}

std::string caseJson(const Case& testCase) {
    Members members{member("name", jsonString(testCase.name)),
                    member("about", jsonString(testCase.about)),
                    member("basis", jsonString(testCase.basis))};
    if (!testCase.fault.empty()) {
        members.push_back(member("fault", jsonString(testCase.fault)));
    }
    if (testCase.repeat != 1) {
        members.push_back(member("repeat", std::to_string(testCase.repeat)));
    }
    for (const auto& [key, words] :
         {std::pair{"needs", testCase.needs}, std::pair{"ignore", testCase.ignore},
          std::pair{"watch", testCase.watch}}) {
        if (!words.empty()) {
            members.push_back(member(key, jsonList(words)));
        }
    }
    members.push_back(member("pool", poolJson(testCase.pool)));
    if (!testCase.scripts.empty()) {
        members.push_back(member("scripts", scriptsJson(testCase)));
    }
    std::vector<std::string> steps;
    steps.reserve(testCase.steps.size());
    for (std::size_t index = 0; index < testCase.steps.size(); ++index) {
        steps.push_back(stepJson(testCase, index));
    }
    members.push_back(member("steps", fmt::format("[\n    {}]", fmt::join(steps, ",\n    "))));
    return fmt::format(" {{{}}}", fmt::join(members, ",\n  "));
}

}  // namespace

std::string jsonList(const Words& words) {
    return reports::jsonList(std::vector(words.begin(), words.end()));
}

std::string toJson(const Gauges& gauges) {
    Members members;
    for (const std::string_view name : gaugeNames) {
        if (const auto gauge = gauges.find(std::string(name)); gauge != gauges.end()) {
            members.push_back(member(name, gaugeText(gauge->first, gauge->second)));
        }
    }
    return object(members);
}

std::string toJson(const std::vector<Case>& cases) {
    std::vector<std::string> texts;
    texts.reserve(cases.size());
    for (const Case& testCase : cases) {
        texts.push_back(caseJson(testCase));
    }
    return fmt::format("{{\"version\": 1, \"cases\": [\n{}\n]}}\n", fmt::join(texts, ",\n\n"));
}

}  // namespace tpe::conformance
