#include "model/future/scenario.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/future/properties.hpp"
#include "model/scenario/script.hpp"
#include "model/scenario/spelling.hpp"

namespace tpe::model::future {
namespace {

constexpr int formatVersion = 1;
constexpr auto methodNames =
    std::to_array<std::string_view>({"execute", "run", "runAndReset", "set", "setException",
                                     "cancel", "get", "isDone", "interrupt", "drop"});
constexpr auto callableNames = std::to_array<std::string_view>({"returns", "throws", "blocks"});

std::vector<TaskSpec> readFutures(const JsonValue& value) {
    std::vector<TaskSpec> futures;
    for (const auto& [name, callable] : value.members()) {
        requireName(callable, name, "future");
        if (futures.size() == mostFutures) {
            callable.fail(fmt::format("this future is past the limit of {} futures", mostFutures));
        }
        futures.push_back({name, static_cast<TaskBehaviour>(callable.oneOf(callableNames))});
    }
    if (futures.empty()) {
        value.fail("a futures scenario needs at least one future");
    }
    return futures;
}

int futureNamed(const std::string& name, const JsonValue& place, const FutureScenario& scenario) {
    std::vector<std::string> names;
    std::ranges::transform(scenario.futures, std::back_inserter(names), &TaskSpec::name);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        place.fail(fmt::format("there is no future named {}; the futures are {}", quote(name),
                               fmt::join(names, ", ")));
    }
    return static_cast<int>(found - names.begin());
}

int readClient(const CallWords& words, std::size_t clientCount) {
    std::vector<std::string> names;
    names.reserve(clientCount);
    for (std::size_t client = 0; client < clientCount; ++client) {
        names.push_back(fmt::format("client{}", client));
    }
    const std::string usage = fmt::format("one of {}", fmt::join(names, ", "));
    words.expect(words.arguments().size() == 1, usage);
    const std::vector<std::string_view> choices(names.begin(), names.end());
    return static_cast<int>(words.oneOf(0, choices, usage));
}

FutureCall readCall(const JsonValue& value, const FutureScenario& scenario,
                    std::size_t clientCount) {
    const CallWords words(value, methodNames);
    const std::vector<std::string>& arguments = words.arguments();
    FutureCall call{static_cast<Method>(words.call())};
    if (call.method == Method::interrupt) {
        call.client = readClient(words, clientCount);
        return call;
    }
    if (call.method == Method::cancel) {
        constexpr std::string_view usage = "a future's name, then true or false";
        words.expect(arguments.size() == 2, usage);
        call.mayInterrupt = words.truthOf(1, usage);
    } else if (call.method == Method::get) {
        call.isTimed = arguments.size() == 2 && isSpelled(arguments[1], "timed");
        words.expect(arguments.size() == 1 || call.isTimed,
                     "a future's name, then timed or nothing");
    } else {
        words.expect(arguments.size() == 1, "a future's name");
    }
    call.future = futureNamed(arguments[0], value, scenario);
    return call;
}

std::vector<FutureCall> readWorker(const JsonValue& list, const FutureScenario& scenario) {
    std::vector<FutureCall> calls;
    for (const JsonValue& value : elementsUpTo(list, mostCalls, "tasks")) {
        const std::vector<std::string> words = wordsOf(value.text());
        const std::string name = words.size() == 1 ? words[0] : value.text();
        calls.push_back({Method::work, futureNamed(name, value, scenario)});
    }
    return calls;
}

void requireDroppable(const JsonValue& place, int future, const FutureScenario& scenario) {
    int uses = 0;
    for (const std::vector<FutureCall>& calls : scenario.threads) {
        for (const FutureCall& call : calls) {
            const bool usesTask = call.method == Method::drop || call.method == Method::execute ||
                                  call.method == Method::work;
            uses += usesTask && call.future == future ? 1 : 0;
        }
    }
    if (uses > 1) {
        place.fail(fmt::format(
            "the task of {} is dropped, so it cannot also be executed, given to the worker or "
            "dropped again",
            quote(scenario.future(future).name)));
    }
}

void readThreads(const JsonValue& file, FutureScenario& scenario) {
    const auto written = callsByThread(file.required("threads"), mostClients, mostCalls);
    std::vector<std::pair<JsonValue, int>> drops;
    for (const std::vector<JsonValue>& thread : written) {
        std::vector<FutureCall> calls;
        for (const JsonValue& value : thread) {
            const FutureCall call = calls.emplace_back(readCall(value, scenario, written.size()));
            if (call.method == Method::drop) {
                drops.emplace_back(value, call.future);
            }
        }
        scenario.threads.push_back(std::move(calls));
    }
    if (const auto worker = file.optional("worker"); worker && !worker->elements().empty()) {
        scenario.threads.push_back(readWorker(*worker, scenario));
        scenario.hasWorker = true;
    }
    for (const auto& [place, future] : drops) {
        requireDroppable(place, future, scenario);
    }
}

}  // namespace

std::string FutureScenario::threadName(int thread) const {
    return thread < clientCount() ? fmt::format("client{}", thread) : "worker";
}

bool FutureScenario::makes(int thread, Method method, int future) const {
    return std::ranges::any_of(callsOf(thread), [&](const FutureCall& call) {
        return call.method == method && call.future == future;
    });
}

FutureScenario futureScenarioFrom(const JsonValue& value) {
    if (const auto version = value.optional("version")) {
        version->requireVersionUpTo(formatVersion);
    }
    value.allowOnly({"version", "about", "futures", "worker", "threads", "expect"});
    FutureScenario scenario;
    if (const auto about = value.optional("about")) {
        scenario.about = about->text();
    }
    scenario.futures = readFutures(value.required("futures"));
    readThreads(value, scenario);
    if (const auto expect = value.optional("expect")) {
        expect->allowOnly({"jdk", "repaired"});
        const std::vector<std::string_view> names = namesOf(propertyTexts);
        scenario.expectedOfJdk = choicesIn(expect->optional("jdk"), names);
        scenario.expectedOfRepaired = choicesIn(expect->optional("repaired"), names);
    }
    return scenario;
}

nlohmann::json jsonOf(const FutureScenario& scenario) {
    nlohmann::json json;
    if (!scenario.about.empty()) {
        json["about"] = scenario.about;
    }
    for (const TaskSpec& future : scenario.futures) {
        json["futures"][future.name] = nameOf(future.behaviour);
    }
    for (int client = 0; client < scenario.clientCount(); ++client) {
        nlohmann::json& calls = json["threads"].emplace_back(nlohmann::json::array());
        for (const FutureCall& call : scenario.callsOf(client)) {
            calls.push_back(toString(call, scenario));
        }
    }
    if (scenario.hasWorker) {
        for (const FutureCall& call : scenario.threads.back()) {
            json["worker"].push_back(scenario.future(call.future).name);
        }
    }
    for (const std::size_t property : scenario.expectedOfJdk) {
        json["expect"]["jdk"].push_back(propertyTexts.at(property).name);
    }
    for (const std::size_t property : scenario.expectedOfRepaired) {
        json["expect"]["repaired"].push_back(propertyTexts.at(property).name);
    }
    return json;
}

std::string toString(const FutureCall& call, const FutureScenario& scenario) {
    const std::string& future = scenario.future(call.future).name;
    switch (call.method) {
        case Method::work:
            return "task " + future;
        case Method::interrupt:
            return "interrupt " + scenario.threadName(call.client);
        case Method::cancel:
            return fmt::format("cancel {} {}", future, call.mayInterrupt);
        default:
            return fmt::format("{} {}{}", methodNames.at(static_cast<std::size_t>(call.method)),
                               future, call.isTimed ? " timed" : "");
    }
}

}  // namespace tpe::model::future
