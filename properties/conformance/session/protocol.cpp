#include "properties/conformance/session/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "model/scenario/spelling.hpp"
#include "model/scenario/vocabulary.hpp"
#include "properties/conformance/case_format/case_file.hpp"

namespace tpe::conformance {
namespace {

using model::JsonValue;

std::int64_t roundedUp(std::int64_t duration, const Hello& port) {
    const std::int64_t unit = port.timeResolution;
    return duration < 0 ? -roundedUp(-duration, port) : (duration + unit - 1) / unit * unit;
}

Json argumentJson(const Argument& argument, const Hello& port) {
    switch (argument.kind) {
        case ArgumentKind::duration:
            return roundedUp(std::stoll(argument.text), port);
        case ArgumentKind::size:
            return std::stoll(argument.text);
        case ArgumentKind::flag:
            return argument.text == "true";
        default:
            return argument.text;
    }
}

Json callJson(const Call& call, const Hello& port) {
    Json json{{"call", call.verb}, {"args", Json::array()}};
    for (const Argument& argument : call.arguments) {
        json["args"].push_back(argumentJson(argument, port));
    }
    return json;
}

Json configurationJson(const Case& testCase, const Hello& port) {
    Json scripts = Json::object();
    for (const auto& [name, script] : testCase.scripts) {
        scripts[name] = Json::array();
        for (const Call& call : script) {
            scripts[name].push_back(callJson(call, port));
        }
    }
    const Pool& pool = testCase.pool;
    return {{"core", pool.core},
            {"max", pool.max},
            {"keepAlive", roundedUp(pool.keepAlive, port)},
            {"queue", pool.queue},
            {"capacity", pool.capacity},
            {"policy", pool.policy},
            {"scripts", scripts}};
}

Stepping steppingFrom(const JsonValue& json, Words& features) {
    constexpr auto kindsOfInterrupts = std::to_array<std::string_view>({"stepped", "own", "none"});
    if (json.required("version").json() != 1) {
        json.fail("this runner speaks only version 1 of stepping");
    }
    Stepping stepping;
    if (const auto semantics = json.optional("semantics")) {
        stepping.semantics =
            static_cast<model::Semantics>(semantics->oneOf(model::detail::semanticsNames));
    }
    for (const JsonValue& fault : elementsAt(json, "faults")) {
        features.insert("fault " + fault.text());
    }
    const auto interrupts = json.optional("interrupts");
    const std::string_view kind =
        kindsOfInterrupts.at(interrupts ? interrupts->oneOf(kindsOfInterrupts) : 0);
    stepping.hasOwnInterrupts = kind == "own";
    if (kind != "none") {
        features.insert("interrupts");
    }
    for (const JsonValue& extra : elementsAt(json, "extras")) {
        // With flags of its own, a task would block before the stop at which it makes its calls.
        const bool isKnown = extra.text() == "purge" || extra.text() == "setKeepAliveTime" ||
                             (extra.text() == "callsInTasks" && !stepping.hasOwnInterrupts);
        if (isKnown) {
            features.insert("stepped " + extra.text());
        }
    }
    if (const auto runs = json.optional("runsPerProcess")) {
        stepping.runsPerProcess = runs->wholeNumber(1, std::numeric_limits<int>::max());
    }
    return stepping;
}

}  // namespace

JsonValue parseLine(std::string_view line) {
    return JsonValue::parse(line, model::quote(line),
                            {.bytes = longestLine, .nesting = 8, .comments = false});
}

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
    for (const JsonValue& declared : elementsAt(json, "habits")) {
        for (const auto& [name, habit] : allHabits) {
            hello.habits.*habit |= model::isSpelled(declared.text(), name);
        }
    }
    if (const auto stepping = json.optional("stepping"); stepping && !stepping->json().is_null()) {
        hello.stepping = steppingFrom(*stepping, hello.features);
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
    Json request{{"caller", caller}};
    request.update(callJson(call, port));
    if (call.verb == "create") {
        request["args"].push_back(configurationJson(testCase, port));
    }
    return reports::jsonLine(request);
}

}  // namespace tpe::conformance
