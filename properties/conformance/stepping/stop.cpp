#include "properties/conformance/stepping/stop.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>

#include "properties/conformance/session/session.hpp"

namespace tpe::stepping {
namespace {

using conformance::textAt;
using model::JsonValue;

constexpr int mostThreads = 1000;
constexpr auto noteNames =
    std::to_array<std::string_view>({"read", "write", "add", "remove", "dropped"});

std::optional<JsonValue> given(const JsonValue& object, const std::string& key) {
    const auto value = object.optional(key);
    return value && !value->json().is_null() ? value : std::nullopt;
}

bool flagAt(const JsonValue& object, const std::string& key) {
    const auto value = given(object, key);
    return value && value->boolean();
}

std::int64_t integerOf(const JsonValue& value) {
    const nlohmann::json& json = value.json();
    if (json.is_boolean()) {
        return json.get<bool>() ? 1 : 0;
    }
    // One of 64 bits with no sign wraps round, and still differs from all others.
    return json.is_number_integer() ? json.get<std::int64_t>()
                                    : value.wholeNumber(std::numeric_limits<int>::min(),
                                                        std::numeric_limits<int>::max());
}

int threadOf(const JsonValue& value) {
    return static_cast<int>(value.wholeNumber(0, mostThreads));
}

std::string requiredText(const JsonValue& object, const std::string& key) {
    object.required(key).text();
    return textAt(object, key);
}

Object objectAt(const JsonValue& json, const std::string& key) {
    // The top bit keeps it apart from the runner's own objects.
    constexpr engine::Object named = engine::Object{1} << 63;
    Object object{requiredText(json, key)};
    const std::string& name = object.name;
    object.id = std::hash<std::string>{}(name) | named;
    const auto& names = judging::fieldNames;
    if (name.starts_with(names.back())) {
        const char* const end = name.data() + name.size();
        const auto [rest, error] =
            std::from_chars(name.data() + names.back().size(), end, object.owner);
        const bool isLock =
            error == std::errc() && rest == end && object.owner >= 0 && object.owner <= mostThreads;
        object.field = isLock ? Field::workerLock : Field::other;
        object.owner = isLock ? object.owner : none;
    } else if (const auto* const found = std::ranges::find(names, name); found != names.end()) {
        object.field = static_cast<Field>(found - names.begin());
    }
    return object;
}

Note noteOf(const JsonValue& json) {
    Note note{static_cast<Note::Kind>(json.required("op").oneOf(noteNames))};
    if (note.kind == Note::Kind::dropped) {
        note.task = requiredText(json, "task");
        return note;
    }
    note.object = objectAt(json, "object");
    if (note.kind == Note::Kind::add || note.kind == Note::Kind::remove) {
        note.thread = threadOf(json.required("thread"));
    }
    return note;
}

void readResult(const JsonValue& value, Stop& stop) {
    if (value.json().is_array()) {
        for (const JsonValue& task : value.elements()) {
            stop.tasks.push_back(task.text());
        }
    } else if (value.json().is_object()) {
        for (const auto& [name, gauge] : gaugeNames) {
            if (const auto reading = given(value, std::string(name))) {
                stop.gauges.*gauge = integerOf(*reading);
            }
        }
    } else {
        stop.value = integerOf(value);
    }
}

void readOperands(const JsonValue& json, Stop& stop) {
    if (stop.op >= Op::load && stop.op <= Op::notifyAll) {
        stop.object = objectAt(json, "object");
    }
    switch (stop.op) {
        case Op::returned:
            if (const auto value = given(json, "value")) {
                readResult(*value, stop);
            }
            return;
        case Op::threw:
            json.required("error");
            return;
        case Op::await:
            stop.value = integerOf(json.required("value"));
            return;
        case Op::wait:
            stop.lock = objectAt(json, "lock");
            return;
        case Op::sleep:
            json.required("timeout");
            return;
        case Op::start:
        case Op::join:
        case Op::interrupt:
        case Op::isInterrupted:
            stop.thread = threadOf(json.required("thread"));
            return;
        case Op::pick:
            std::ranges::transform(json.required("among").elements(),
                                   std::back_inserter(stop.among), threadOf);
            std::ranges::sort(stop.among);
            if (stop.among.empty() || std::ssize(stop.among) > engine::spurious) {
                json.fail("\"among\" must list from 1 to 62 threads");
            }
            return;
        case Op::offer:
        case Op::remove:
        case Op::begin:
        case Op::end:
        case Op::beforeExecute:
            stop.task = requiredText(json, "task");
            return;
        default:
            return;
    }
}

}  // namespace

const Stop& beforeACall() {
    static const Stop stop{.op = Op::call};
    return stop;
}

Stop parseStop(std::string_view line) {
    constexpr std::int64_t longestWait = std::int64_t{1} << 40;
    const JsonValue json = conformance::parseLine(line);
    const JsonValue op = json.required("op");
    if (op.json() == "confused") {
        throw conformance::AdapterCrashed("cannot go on: " + textAt(json, "message"));
    }
    const auto stops = std::span(judging::opNames).first(static_cast<std::size_t>(Op::call));
    Stop stop{.failed = flagAt(json, "failed"),
              .op = static_cast<Op>(op.oneOf(stops)),
              .isShared = flagAt(json, "shared"),
              .isInterruptible = flagAt(json, "interruptible"),
              .at = textAt(json, "at"),
              .error = textAt(json, "error"),
              .message = textAt(json, "message")};
    stop.code = std::hash<std::string>{}(stop.at) + static_cast<std::size_t>(stop.op);
    if (const auto saw = given(json, "saw")) {
        stop.saw = integerOf(*saw);
    }
    if (const auto timeout = given(json, "timeout")) {
        stop.timeout = std::clamp<std::int64_t>(integerOf(*timeout), 0, longestWait);
    }
    if (const auto notes = given(json, "notes")) {
        std::ranges::transform(notes->elements(), std::back_inserter(stop.notes), noteOf);
    }
    readOperands(json, stop);
    return stop;
}

}  // namespace tpe::stepping
