#include "impl/sim/trace_steps.hpp"

#include <bit>
#include <map>
#include <sstream>
#include <string>
#include <utility>

#include "impl/sim/describe.hpp"
#include "impl/trace/steps.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {
namespace {

using trace::joined;

std::string threadName(int thread) {
    return "thread " + std::to_string(thread);
}

std::string textOfValue(std::int64_t bits, platform::Value::Format format) {
    using enum platform::Value::Format;
    std::ostringstream text;
    if (format == integer) {
        text << bits;
    } else if (format == natural) {
        text << static_cast<std::uint64_t>(bits);
    } else if (format == boolean) {
        text << (bits != 0 ? "true" : "false");
    } else if (format == real) {
        text << std::bit_cast<double>(bits);
    } else if (format == pointer) {
        text << (bits != 0 ? "non-null" : "null");
    }
    return text.str();
}

std::string textOfTime(std::chrono::nanoseconds time) {
    std::ostringstream text;
    text << std::chrono::duration<double>(time).count() << " s";
    return text.str();
}

// What matters to the user even in a step of the library's.
std::string outcomeOf(const Event& event) {
    using platform::Operation;
    if (event.move.option == platform::expire) {
        return (event.operation.isSleep ? "wakes at " : "times out at ") +
               textOfTime(event.request.deadline);
    }
    if (event.move.option == platform::spurious) {
        return event.operation.kind == engine::Kind::wait ? "wakes spuriously" : "fails spuriously";
    }
    if (event.spawned != platform::noThread) {
        return "starts " + threadName(event.spawned);
    }
    return event.request.operation == Operation::join ? "joins " + threadName(event.request.peer)
                                                      : "";
}

std::string effectOf(const Event& event) {
    using platform::Operation;
    const Operation operation = event.request.operation;
    if (std::string outcome = outcomeOf(event); !outcome.empty()) {
        return outcome;
    }
    if (operation == Operation::readClock || operation == Operation::advanceClock) {
        return textOfTime(std::chrono::nanoseconds(event.value));
    }
    if (operation == Operation::notify && event.request.label[0] == 'n') {
        return event.value == 0 ? "nobody waits" : "wakes " + std::to_string(event.value);
    }
    const std::string value = textOfValue(event.value, event.format);
    if (event.wrote && !value.empty()) {
        return textOfValue(event.replaced, event.format) + " -> " + value;
    }
    return event.succeeded ? value : joined("fails", ", sees ", value);
}

std::string placeOf(const platform::Request& request, const CallStack& stack) {
    return joined(describeOperation(request), " at ", findUserCall(stack, request.site).source);
}

// An operation of the standard library has no site, and may be one that this library makes.
bool isLibrarys(const platform::Request& request, const UserCall& call) {
    return request.primitive == platform::Primitive::library ||
           (request.primitive == platform::Primitive::atomic && request.site.line() == 0 &&
            request.operation != platform::Operation::destroy &&
            (!call.function.empty() || call.source.empty()));
}

std::string remarkOn(const Recorder::Switch& switched) {
    const std::string from = "switch: " + threadName(switched.from);
    if (!switched.request) {
        return from + " has ended";
    }
    const platform::Request& request = *switched.request;
    const UserCall call = findUserCall(switched.stack, request.site);
    if (!isLibrarys(request, call)) {
        return from + (switched.couldGoOn ? " is preempted before " : " blocks in ") +
               placeOf(request, switched.stack);
    }
    return from + (switched.couldGoOn ? " is preempted in " : " blocks in ") +
           joined(call.function.empty() ? "the library" : call.function, " at ", call.source);
}

class StepWriter {
public:
    void add(const Recorder::Record& record) {
        const Event& event = record.event;
        const UserCall call = findUserCall(record.stack, event.request.site);
        trace::Step step{
            .thread = threadName(event.move.thread), .action = "", .source = call.source};
        step.remark = record.switched ? remarkOn(*record.switched) : "";
        const bool isInternal = isLibrarys(event.request, call);
        if (!record.action.empty()) {
            step.action = record.action;
            step.effect = record.effect;
        } else if (event.request.operation == platform::Operation::begin) {
            step.action = "begin";
        } else if (isInternal) {
            step.action = call.function.empty() ? "(the library)" : call.function;
            step.effect = outcomeOf(event);
        } else {
            step.action = describeOperation(event.request);
            step.effect = joined(nameOfObject(event.request), ": ", effectOf(event));
            noteValue(event);
        }
        for (const auto& [name, text] : values_) {
            step.values.push_back({name, text});
        }
        append(std::move(step), isInternal && record.action.empty());
    }

    std::vector<trace::Step> take() { return std::move(list_.steps()); }

private:
    // "atomic 2", counted by kind in the order of the trace.
    std::string nameOfObject(const platform::Request& request) {
        if (request.object == nullptr || request.primitive == platform::Primitive::thread) {
            return "";
        }
        // A lock that is taken again has no number, and other objects may have had its address.
        const auto key = std::pair(request.object, request.primitive);
        std::string& name = names_[key];
        if (name.empty()) {
            name = describe(request.primitive) + " " + std::to_string(++counts_[request.primitive]);
        }
        return request.operation == platform::Operation::destroy ? std::exchange(name, "") : name;
    }

    void noteValue(const Event& event) {
        if (const std::string value = textOfValue(event.value, event.format); !value.empty()) {
            values_[nameOfObject(event.request)] = value;
        }
    }

    void append(trace::Step step, bool isInternal) {
        std::vector<trace::Step>& steps = list_.steps();
        if (!steps.empty() && steps.back().thread == step.thread &&
            steps.back().action == "begin") {
            step.remark = steps.back().remark;
            steps.pop_back();
            list_.add(std::move(step));
        } else if (isInternal && list_.continuesWith(step)) {
            list_.extendLast(step.effect);
        } else {
            list_.addOrCount(std::move(step));
        }
    }

    trace::StepList list_;
    std::map<std::pair<const void*, platform::Primitive>, std::string> names_;
    std::map<platform::Primitive, int> counts_;
    std::map<std::string, std::string> values_;
};

}  // namespace

std::vector<trace::Step> stepsOf(const Recorder& recorder) {
    StepWriter writer;
    for (const Recorder::Record& record : recorder.records()) {
        writer.add(record);
    }
    return writer.take();
}

trace::State stateOf(const World& world, const Recorder& recorder) {
    trace::State state;
    for (const int thread : world.liveThreads()) {
        state.actors.push_back({describeThread(world, thread),
                                placeOf(world.pending(thread), recorder.stackOf(thread)) +
                                    describeBlocker(world, thread)});
    }
    return state;
}

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
