#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/timers/properties.hpp"
#include "model/timers/vocabulary.hpp"

namespace tpe::model::timers {
namespace {

nlohmann::json schedulerJson(const Scenario& scenario) {
    nlohmann::json json{{"core", scenario.core}};
    if (scenario.allowCoreThreadTimeOut) {
        json["allowCoreThreadTimeOut"] = true;
    }
    for (int index = 0; index < policyCount; ++index) {
        const auto policy = static_cast<Policy>(index);
        if (scenario.policies[policy] != Policies()[policy]) {
            json[std::string(nameOf(policy))] = scenario.policies[policy];
        }
    }
    return json;
}

std::string_view nameOfCall(const Call& call, Repeat repeat) {
    return std::ranges::find_if(callForms,
                                [&](const CallForm& form) {
                                    return form.kind == call.kind && form.repeat == repeat &&
                                           form.policy == call.policy;
                                })
        ->name;
}

std::string scheduleText(const Call& call, const TimerSpec& timer) {
    return fmt::format("{} {} {}{}{}", nameOfCall(call, timer.repeat), timer.name, timer.delay,
                       timer.isPeriodic() ? fmt::format(" {}", timer.period) : "",
                       timer.throws ? " throws" : "");
}

}  // namespace

nlohmann::json jsonOf(const Scenario& scenario) {
    nlohmann::json json{{"scheduler", schedulerJson(scenario)}, {"ticks", scenario.ticks}};
    if (!scenario.about.empty()) {
        json["about"] = scenario.about;
    }
    if (!scenario.timeouts) {
        json["timeouts"] = false;
    }
    for (const std::vector<Call>& thread : scenario.threads) {
        nlohmann::json& calls = json["threads"].emplace_back(nlohmann::json::array());
        for (const Call& call : thread) {
            calls.push_back(toString(call, scenario));
        }
    }
    for (const std::size_t property : scenario.expectedUnderJdk) {
        json["expect"]["jdk"].push_back(propertyTexts()[property].name);
    }
    for (const std::size_t property : scenario.expectedUnderRepaired) {
        json["expect"]["repaired"].push_back(propertyTexts()[property].name);
    }
    return json;
}

std::string toString(const Call& call, const Scenario& scenario) {
    const std::string_view name = nameOfCall(call, Repeat::never);
    switch (call.kind) {
        case CallKind::schedule:
            return scheduleText(call, scenario.timers.at(static_cast<std::size_t>(call.timer)));
        case CallKind::cancel:
            return "cancel " + scenario.timers.at(static_cast<std::size_t>(call.timer)).name;
        case CallKind::setPolicy:
        case CallKind::allowCoreThreadTimeOut:
            return fmt::format("{} {}", name, call.value);
        case CallKind::setCorePoolSize:
            return fmt::format("{} {}", name, call.size);
        default:
            return std::string(name);
    }
}

std::string_view nameOf(Policy policy) {
    return policyNames.at(static_cast<std::size_t>(policy));
}

}  // namespace tpe::model::timers
