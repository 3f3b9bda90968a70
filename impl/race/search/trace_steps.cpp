#include "impl/race/search/trace_steps.hpp"

#include <array>
#include <charconv>
#include <string_view>
#include <utility>

#include "impl/race/report/places.hpp"
#include "impl/race/world/world.hpp"
#include "impl/trace/steps.hpp"

namespace tpe::race {
namespace {

using Record = Recorder::Record;
using trace::joined;

std::string textOfValue(engine::Word value, std::size_t size) {
    if (size > sizeof(std::uint64_t)) {
        return textOfValue(value & ~std::uint64_t{0}, 8) + "|" + textOfValue(value >> 64, 8);
    }
    const auto bits = static_cast<std::uint64_t>(value);
    // Others than the heap's and the stacks' differ from process to process.
    if (bits >> 44 != 0 && bits >> 47 == 0) {
        return "a pointer";
    }
    const auto unused = static_cast<int>(64 - 8 * size);
    return std::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
}

std::string textOfTime(std::chrono::nanoseconds time) {
    std::array<char, 32> digits{};
    const double seconds = std::chrono::duration<double>(time).count();
    char* const end =
        std::to_chars(digits.begin(), digits.end(), seconds, std::chars_format::general, 4).ptr;
    return std::string(digits.begin(), end) + " s";
}

// What matters to the user even in the middle of a library's function.
std::string outcomeOf(const Record& record) {
    if (record.option == engine::expire) {
        return (record.operation.isSleep ? "wakes at " : "times out at ") + textOfTime(record.time);
    }
    if (record.option == engine::spurious) {
        return record.operation.kind == engine::Kind::wait ? "wakes spuriously"
                                                           : "fails spuriously";
    }
    if (record.effect.peer != engine::noThread) {
        return joined(record.effect.text, " ", nameOfThread(record.effect.peer));
    }
    return "";
}

std::string effectOf(const Record& record) {
    if (std::string outcome = outcomeOf(record); !outcome.empty()) {
        return outcome;
    }
    const Effect& effect = record.effect;
    std::string text = effect.text;
    if (effect.seen) {
        text = joined(text, " ", textOfValue(*effect.seen, effect.size));
    }
    if (effect.written) {
        text += " -> " + textOfValue(*effect.written, effect.size);
    }
    const bool isStale = engine::readsStale({record.thread, record.option}, record.operation);
    return isStale ? text + ", an older value" : text;
}

// Whether the name of the function that the user called says no more than the operation's own.
bool isPrimitive(std::string_view call) {
    const bool isAtomic = call.starts_with("std::atomic") && !call.ends_with("wait") &&
                          call.find("notify") == std::string_view::npos;
    const bool isGuard =
        call.starts_with("std::lock_guard") || call.starts_with("std::unique_lock");
    return call.empty() || isAtomic || isGuard || call == "syscall";
}

class StepWriter {
public:
    StepWriter(ObjectNames& names, Remarks remarks) : names_(names), remarks_(std::move(remarks)) {}

    void add(const Record& record) {
        const Place place = placeOf(record.stack);
        const bool isWhole = record.access != 0 || isPrimitive(place.call);
        trace::Step step{.thread = nameOfThread(record.thread),
                         .action = isWhole ? record.action.verb : place.call,
                         .source = joined(place.function, " ", place.source)};
        if (record.preempted != engine::noThread) {
            step.remark = nameOfThread(record.preempted) + " is preempted";
        }
        if (const auto found = remarks_.find({record.thread, record.access});
            found != remarks_.end()) {
            // Only the last such access is the one.
            lastRemarked_[found->first] = list_.steps().size();
        } else if (list_.continuesWith(step) && !isWhole) {
            list_.extendLast(outcomeOf(record));
            return;
        }
        // The atomics within a library mean nothing to the user.
        const bool showsObject = record.action.noun != nullptr &&
                                 (isWhole || record.action.noun != std::string_view("atomic"));
        step.effect = showsObject ? joined(names_.of(record.operation.object, record.action.noun),
                                           ": ", effectOf(record))
                                  : outcomeOf(record);
        record.access != 0 ? list_.add(std::move(step)) : list_.addOrCount(std::move(step));
    }

    std::vector<trace::Step> take() {
        std::vector<trace::Step> steps = std::move(list_.steps());
        for (const auto& [access, index] : lastRemarked_) {
            steps[index].remark = joined(steps[index].remark, "; ", remarks_[access]);
        }
        return steps;
    }

private:
    ObjectNames& names_;
    Remarks remarks_;
    std::map<std::pair<int, Site>, std::size_t> lastRemarked_;
    trace::StepList list_;
};

}  // namespace

std::string nameOfThread(int number) {
    const std::string name = world->thread(number).name.data();
    return "thread " + std::to_string(number) + (name.empty() ? "" : " (" + name + ")");
}

std::string sourceOf(const Stack& stack) {
    const Place place = placeOf(stack);
    return joined(place.function, " ", place.source);
}

std::string ObjectNames::of(engine::Object object, const char* noun) {
    std::string& name = names_[object];
    if (name.empty() && !fixedRange.contains(object)) {
        name = globalAt(object);
    }
    if (name.empty()) {
        name = std::string(noun) + " " + std::to_string(++counts_[noun]);
    }
    return name;
}

std::vector<trace::Step> stepsOf(const Recorder& recorder, ObjectNames& names, Remarks accesses) {
    StepWriter writer(names, std::move(accesses));
    const std::vector<Record>& records = recorder.records();
    for (std::size_t index = 0; index < records.size(); ++index) {
        Record record = records[index];
        const auto isBeginning = [&](std::size_t at) {
            return records[at].action.verb == std::string_view("begin");
        };
        // A thread's beginning is worth a line only if it does nothing else.
        const bool goesOn =
            index + 1 < records.size() && records[index + 1].thread == record.thread;
        if (index > 0 && isBeginning(index - 1) && records[index - 1].thread == record.thread) {
            record.preempted = records[index - 1].preempted;
        }
        if (!isBeginning(index) || !goesOn) {
            writer.add(record);
        }
    }
    return writer.take();
}

}  // namespace tpe::race
