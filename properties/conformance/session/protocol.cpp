#include "properties/conformance/session/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/scenario/json_file.hpp"
#include "model/scenario/spelling.hpp"
#include "properties/conformance/case_format/case_file.hpp"

namespace tpe::conformance {
namespace {

using model::jsonString;
using model::JsonValue;

JsonValue parseLine(std::string_view line) {
    return JsonValue::parse(line, model::quote(line), {.bytes = longestLine, .nesting = 8});
}

// An adapter's text goes into reports, so it may hold no control characters.
std::string textAt(const JsonValue& object, const std::string& key) {
    const auto value = object.optional(key);
    if (!value || value->json().is_null()) {
        return {};
    }
    std::string text = value->text();
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
    return text;
}

std::int64_t roundedUp(std::int64_t duration, const Hello& port) {
    const std::int64_t unit = port.timeResolution;
    return duration < 0 ? -roundedUp(-duration, port) : (duration + unit - 1) / unit * unit;
}

std::string argumentJson(const Argument& argument, const Hello& port) {
    if (argument.kind == ArgumentKind::duration) {
        return std::to_string(roundedUp(std::stoll(argument.text), port));
    }
    const bool isBare = argument.kind == ArgumentKind::size || argument.kind == ArgumentKind::flag;
    // The vocabulary lets nothing through that needs an escape.
    return isBare ? argument.text : '"' + argument.text + '"';
}

std::string callMembers(const Call& call, const Hello& port) {
    std::vector<std::string> arguments;
    arguments.reserve(call.arguments.size());
    for (const Argument& argument : call.arguments) {
        arguments.push_back(argumentJson(argument, port));
    }
    return fmt::format(R"("call":"{}","args":[{}])", call.verb, fmt::join(arguments, ","));
}

std::string createMembers(const Case& testCase, const Hello& port) {
    std::vector<std::string> scripts;
    for (const auto& [name, script] : testCase.scripts) {
        std::vector<std::string> calls;
        for (const Call& call : script) {
            calls.push_back('{' + callMembers(call, port) + '}');
        }
        scripts.push_back(fmt::format("{}:[{}]", jsonString(name), fmt::join(calls, ",")));
    }
    const Pool& pool = testCase.pool;
    return fmt::format(R"("call":"create","args":[{{"core":{},"max":{},"keepAlive":{},)"
                       R"("queue":"{}","capacity":{},"policy":"{}","scripts":{{{}}}}}])",
                       pool.core, pool.max, roundedUp(pool.keepAlive, port), pool.queue,
                       pool.capacity, pool.policy, fmt::join(scripts, ","));
}

}  // namespace

Hello parseHello(std::string_view line) {
    constexpr std::int64_t coarsestResolution = 1000;
    const JsonValue json = parseLine(line);
    if (json.required("protocol").json() != protocolVersion) {
        json.fail(fmt::format("this runner speaks only protocol {}", protocolVersion));
    }
    Hello hello{textAt(json, "name"), {}};
    for (const auto& [key, kind] : {std::pair{"calls", "call "},
                                    {"queues", "queue "},
                                    {"policies", "policy "},
                                    {"gauges", "gauge "},
                                    {"points", "point "},
                                    {"events", "event "}}) {
        if (const auto list = json.optional(key)) {
            for (const JsonValue& feature : list->elements()) {
                hello.features.insert(kind + feature.text());
            }
        }
    }
    for (const std::string call : {"create", "execute", "release", "shutdown", "snapshot"}) {
        if (!hello.features.contains("call " + call)) {
            json.fail("\"calls\" lacks " + call + ", which every adapter must have");
        }
    }
    hello.features.insert("call wait");  // What release releases.
    if (const auto resolution = json.optional("timeResolution")) {
        hello.timeResolution = resolution->wholeNumber(1, coarsestResolution);
    }
    return hello;
}

Event parseEvent(std::string_view line) {
    const JsonValue json = parseLine(line);
    Event event;
    event.kind = json.required("event").text();
    constexpr auto basicKinds =
        std::to_array<std::string_view>({"pending", "returned", "threw", "started", "ended"});
    if (std::ranges::count(basicKinds, event.kind) +
            std::ranges::count(hookEventNames, event.kind) ==
        0) {
        json.fail("there is no event " + model::quote(event.kind));
    }
    json.required("name");
    event.name = textAt(json, "name");
    event.thread = textAt(json, "thread");
    event.call = textAt(json, "call");
    event.error = textAt(json, "error");
    event.message = textAt(json, "message");
    if (const std::string origin = textAt(json, "origin"); !origin.empty()) {
        event.error += '(' + origin + ')';
    }
    if (const auto interrupted = json.optional("interrupted")) {
        event.interrupted = interrupted->boolean();
    }
    if (event.kind == "returned" || event.kind == "threw") {
        json.required("call");
    }
    if (event.kind == "returned" && event.call == "snapshot") {
        event.gauges = gaugesFrom(json.required("value"));
    }
    if (const auto value = json.optional("value"); value && !value->json().is_null()) {
        event.value = value->json().dump();
        std::erase(event.value, '"');
    }
    return event;
}

bool comparesGauge(const Hello& port, std::string_view gauge) {
    const bool isRounded = gauge == "keepAliveTime" && port.timeResolution > 1;
    return port.features.contains("gauge " + std::string(gauge)) && !isRounded;
}

std::string requestLine(const std::string& caller, const Call& call, const Case& testCase,
                        const Hello& port) {
    return fmt::format(
        "{{\"caller\":\"{}\",{}}}\n", caller,
        call.verb == "create" ? createMembers(testCase, port) : callMembers(call, port));
}

}  // namespace tpe::conformance
