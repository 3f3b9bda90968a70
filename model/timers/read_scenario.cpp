#include <fmt/format.h>

#include <charconv>

#include "model/scenario/script.hpp"
#include "model/scenario/spelling.hpp"
#include "model/timers/properties.hpp"
#include "model/timers/vocabulary.hpp"

namespace tpe::model::timers {
namespace {

constexpr int formatVersion = 1;
using Script = std::vector<std::vector<JsonValue>>;

void readScheduler(const JsonValue& value, Scenario& scenario) {
    std::vector<std::string_view> keys{"core", "allowCoreThreadTimeOut"};
    keys.insert(keys.end(), policyNames.begin(), policyNames.end());
    value.allowOnly(keys);
    scenario.core = static_cast<int>(value.required("core").wholeNumber(0, maxSlots));
    if (const auto allow = value.optional("allowCoreThreadTimeOut")) {
        scenario.allowCoreThreadTimeOut = allow->boolean();
    }
    for (int index = 0; index < policyCount; ++index) {
        const auto policy = static_cast<Policy>(index);
        if (const auto isOn = value.optional(std::string(nameOf(policy)))) {
            scenario.policies[policy] = isOn->boolean();
        }
    }
}

int numberIn(const CallWords& words, std::size_t argument, int least, int most,
             std::string_view usage) {
    words.expect(argument < words.arguments().size(), usage);
    const std::string& word = words.arguments()[argument];
    const char* const end = word.data() + word.size();
    int number = 0;
    const auto [stop, error] = std::from_chars(word.data(), end, number);
    words.expect(error == std::errc() && stop == end && number >= least && number <= most, usage);
    return number;
}

TimerSpec readTimer(const JsonValue& value, const CallWords& words) {
    TimerSpec timer{.name = "", .repeat = callForms.at(words.call()).repeat};
    const std::string usage =
        fmt::format("a timer's name, a delay of 0 to {} ticks, {}then throws or nothing", maxTicks,
                    timer.isPeriodic() ? fmt::format("a period of 1 to {} ticks, ", maxTicks) : "");
    timer.delay = numberIn(words, 1, 0, maxTicks, usage);
    timer.period = timer.isPeriodic() ? numberIn(words, 2, 1, maxTicks, usage) : 0;
    const std::size_t required = timer.isPeriodic() ? 3 : 2;
    timer.throws = words.arguments().size() > required;
    words.expect(words.arguments().size() <= required + 1, usage);
    words.expect(!timer.throws || isSpelled(words.arguments().back(), "throws"), usage);
    timer.name = words.arguments().front();
    requireName(value, timer.name, "timer");
    return timer;
}

int findTimer(const std::vector<TimerSpec>& timers, const std::string& name) {
    const auto found = std::ranges::find(timers, name, &TimerSpec::name);
    return found == timers.end() ? none : static_cast<int>(found - timers.begin());
}

// Timers are read before calls, because one thread may cancel what a later one schedules.
std::vector<TimerSpec> readTimers(const Script& script) {
    std::vector<TimerSpec> timers;
    for (const std::vector<JsonValue>& thread : script) {
        for (const JsonValue& value : thread) {
            const CallWords words(value, callNames);
            if (callForms.at(words.call()).kind != CallKind::schedule) {
                continue;
            }
            TimerSpec timer = readTimer(value, words);
            if (findTimer(timers, timer.name) != none) {
                value.fail(fmt::format("the timer name {} is used twice", quote(timer.name)));
            }
            if (timers.size() == maxTimers) {
                value.fail(fmt::format("this timer is past the limit of {} timers", maxTimers));
            }
            timers.push_back(std::move(timer));
        }
    }
    return timers;
}

Call readCall(const JsonValue& value, const std::vector<TimerSpec>& timers) {
    const CallWords words(value, callNames);
    const std::vector<std::string>& arguments = words.arguments();
    const CallForm& form = callForms.at(words.call());
    Call call{.kind = form.kind, .policy = form.policy};
    switch (call.kind) {
        case CallKind::cancel:
            words.expect(arguments.size() == 1, "a timer's name");
            [[fallthrough]];
        case CallKind::schedule:
            call.timer = findTimer(timers, arguments.front());
            if (call.timer == none) {
                value.fail(fmt::format("the timer {} is never scheduled", quote(arguments[0])));
            }
            break;
        case CallKind::setPolicy:
        case CallKind::allowCoreThreadTimeOut:
            words.expect(arguments.size() == 1, "true or false");
            call.value = words.truthOf(0, "true or false");
            break;
        case CallKind::setCorePoolSize: {
            const std::string usage = fmt::format("a whole number from 0 to {}", maxSlots);
            words.expect(arguments.size() == 1, usage);
            call.size = numberIn(words, 0, 0, maxSlots, usage);
            break;
        }
        default:
            words.expect(arguments.empty(), "no argument");
    }
    return call;
}

// A cancel waits for its timer's future, so each must be able to come after its schedule.
void requireNoWaitForEver(const Script& script, const Scenario& scenario) {
    Table<bool, maxTimers> isScheduled;
    std::vector<std::size_t> made(script.size());
    for (bool hasMoved = true; std::exchange(hasMoved, false);) {
        for (std::size_t thread = 0; thread < script.size(); ++thread) {
            for (const Call& call : std::span(scenario.threads[thread]).subspan(made[thread])) {
                if (call.kind == CallKind::cancel && !isScheduled[call.timer]) {
                    break;
                }
                if (call.kind == CallKind::schedule) {
                    isScheduled[call.timer] = true;
                }
                ++made[thread];
                hasMoved = true;
            }
        }
    }
    for (std::size_t thread = 0; thread < script.size(); ++thread) {
        if (made[thread] < script[thread].size()) {
            script[thread][made[thread]].fail(
                "this cancel waits for its timer to be scheduled, which cannot come first");
        }
    }
}

// Long enough for each timer that is scheduled at once to run, and for a periodic one twice.
int defaultTicks(const std::vector<TimerSpec>& timers) {
    int ticks = 0;
    for (const TimerSpec& timer : timers) {
        ticks = std::max(ticks, timer.delay + timer.period);
    }
    return std::min(ticks, maxTicks);
}

void readExpectations(const JsonValue& value, Scenario& scenario) {
    value.allowOnly({"jdk", "repaired"});
    std::vector<std::string_view> names;
    for (const part::PropertyText& property : propertyTexts()) {
        names.push_back(property.name);
    }
    scenario.expectedUnderJdk = choicesIn(value.optional("jdk"), names);
    scenario.expectedUnderRepaired = choicesIn(value.optional("repaired"), names);
}

}  // namespace

Scenario scenarioFrom(const JsonValue& value) {
    if (const auto version = value.optional("version")) {
        version->requireVersionUpTo(formatVersion);
    }
    value.allowOnly({"version", "about", "scheduler", "ticks", "timeouts", "threads", "expect"});
    Scenario scenario;
    if (const auto about = value.optional("about")) {
        scenario.about = about->text();
    }
    readScheduler(value.required("scheduler"), scenario);
    if (const auto timeouts = value.optional("timeouts")) {
        scenario.timeouts = timeouts->boolean();
    }
    const Script script = callsByThread(value.required("threads"), maxClients, maxCallsPerClient);
    scenario.timers = readTimers(script);
    for (const std::vector<JsonValue>& thread : script) {
        std::vector<Call>& calls = scenario.threads.emplace_back();
        for (const JsonValue& call : thread) {
            calls.push_back(readCall(call, scenario.timers));
        }
    }
    requireNoWaitForEver(script, scenario);
    const auto ticks = value.optional("ticks");
    scenario.ticks =
        ticks ? static_cast<int>(ticks->wholeNumber(0, maxTicks)) : defaultTicks(scenario.timers);
    if (const auto expect = value.optional("expect")) {
        readExpectations(*expect, scenario);
    }
    return scenario;
}

}  // namespace tpe::model::timers
