#include "impl/race/search/explain.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "impl/race/process/output.hpp"
#include "impl/race/report/places.hpp"
#include "impl/race/search/trace_steps.hpp"
#include "impl/race/world/world.hpp"
#include "impl/trace/steps.hpp"

namespace tpe::race {
namespace {

using engine::FailureKind;

std::string withFrames(std::string text, const Stack& stack) {
    for (const std::string& frame : framesOf(stack)) {
        text.append("\n      ").append(frame);
    }
    return text;
}

std::string withSource(const std::string& text, const Stack& stack) {
    const std::string source = sourceOf(stack);
    return source.empty() ? text : text + " in " + source;
}

// Cuts the steps off after the first round of what their end repeats. Returns its length, or 0.
std::size_t cutAfterCycle(std::vector<trace::Step>& steps) {
    constexpr std::size_t fewestRounds = 4;
    const auto isAlike = [](const trace::Step& left, const trace::Step& right) {
        return left.thread == right.thread && left.action == right.action &&
               left.source == right.source;
    };
    for (std::size_t period = 1; period * fewestRounds <= steps.size(); ++period) {
        std::size_t end = steps.size();
        while (end > period && isAlike(steps[end - 1], steps[end - 1 - period])) {
            --end;
        }
        if (steps.size() - end >= std::max(period * (fewestRounds - 1), steps.size() / 4)) {
            steps.resize(end);
            return period;
        }
    }
    return 0;
}

class Explainer {
public:
    Explainer(const engine::Outcome& outcome, const Recorder& recorder)
        : outcome_(outcome), failure_(*outcome.failure), recorder_(recorder) {}

    trace::Counterexample explain() {
        found_.name = engine::nameOf(failure_.kind);
        addSteps();
        if (failure_.kind == FailureKind::deadlock || failure_.kind == FailureKind::livelock) {
            explainHang();
        } else if (evidence_.witnesses.size() == 2) {
            explainClash(evidence_.witnesses[0], evidence_.witnesses[1]);
        } else {
            explainEnd();
        }
        return std::move(found_);
    }

private:
    void addSteps() {
        Remarks remarks;
        for (const Witness& witness : evidence_.witnesses) {
            const bool isFree = witness.verb == std::string_view("free");
            remarks[{witness.thread, witness.site}] = failure_.kind == FailureKind::dataRace
                                                          ? "races"
                                                      : isFree ? "the free"
                                                               : "the use";
        }
        found_.steps = stepsOf(recorder_, names_, remarks);
        found_.cycleLength = outcome_.reachedStepLimit ? cutAfterCycle(found_.steps) : 0;
        if (!found_.steps.empty()) {
            found_.introduction = "A run that shows it:";
            found_.omittedSteps = recorder_.firstStep();
            trace::omitEarlySteps(found_);
        }
    }

    [[nodiscard]] std::string nameOfMemory() const {
        const std::uintptr_t address = evidence_.address;
        if (heapRange.contains(address)) {
            return "memory on the heap";
        }
        for (int number = 0; number < world->threadCount(); ++number) {
            if (world->thread(number).stack.contains(address)) {
                return "memory on the stack of " + nameOfThread(number);
            }
        }
        const std::string global = globalAt(address);
        return global.empty() ? "memory" : global;
    }

    // The real stack also has the frames of code without hooks.
    [[nodiscard]] Stack stackOf(const Witness& witness) const {
        const std::vector<Recorder::Record>& records = recorder_.records();
        const auto found = std::find_if(records.rbegin(), records.rend(), [&](const auto& record) {
            const bool isAtSite =
                record.access == witness.site || record.operation.code == witness.site;
            return record.thread == witness.thread && isAtSite && !record.stack.empty();
        });
        return found != records.rend() ? found->stack : world->sites.stackOf(witness.site);
    }

    [[nodiscard]] std::string describe(const Witness& witness) const {
        return withSource(
            std::string("the ") + witness.verb + " by " + nameOfThread(witness.thread),
            stackOf(witness));
    }

    void explainClash(const Witness& earlier, const Witness& later) {
        const std::string_view verb = earlier.verb;
        const bool followsFree = verb == "free" || verb == endOfCall || verb == endOfThread;
        const bool namesMemory =
            failure_.kind == FailureKind::dataRace || !heapRange.contains(evidence_.address);
        found_.headline = found_.name + (namesMemory ? " on " + nameOfMemory() : "") + ": ";
        found_.headline += followsFree
                               ? describe(later) + " follows " + describe(earlier)
                               : "nothing orders " + describe(earlier) + " and " + describe(later);
        found_.conclusion = "The two:";
        for (const Witness& witness : {earlier, later}) {
            found_.finalState.actors.push_back(
                {nameOfThread(witness.thread), withFrames(witness.verb, stackOf(witness))});
        }
    }

    void explainEnd() {
        const Thread& thread = world->running();
        const Stack& stack = evidence_.stack;
        found_.headline = failure_.kind == FailureKind::crash
                              ? withSource("crash: " + failure_.message, stack)
                              : failure_.message;
        if (failure_.kind != FailureKind::exit || !sourceOf(stack).empty()) {
            found_.conclusion = "Then:";
            found_.finalState.actors = {
                {nameOfThread(thread.number), withFrames(found_.name, stack)}};
        }
    }

    std::string describeWait(const Thread& thread) {
        const Request& request = *thread.request;
        std::string text = request.action.verb;
        if (request.action.noun != nullptr) {
            text += ", on " + names_.of(request.operation.object, request.action.noun);
        }
        if (request.operation.peer != engine::noThread) {
            text += ", of " + nameOfThread(request.operation.peer);
        }
        const int holder = request.holder != nullptr ? *request.holder - 1 : engine::noThread;
        if (holder >= 0 && holder < world->threadCount()) {
            text += ", which " + nameOfThread(holder) +
                    (world->thread(holder).hasEnded ? " held when it ended" : " holds");
        }
        const Stack stack = recorder_.stackOf(thread.number);
        return withFrames(
            text, stack.empty() ? world->sites.stackOf(static_cast<Site>(request.operation.code))
                                : stack);
    }

    void explainHang() {
        const std::string steps = std::to_string(outcome_.schedule.size()) + " steps";
        if (failure_.kind == FailureKind::livelock) {
            found_.headline =
                "livelock: the threads only repeat themselves, with no end after " + steps;
        } else if (outcome_.reachedStepLimit) {
            found_.headline =
                "deadlock: only timers go on, and after " + steps + " none has ended a wait";
        } else {
            found_.headline = "deadlock: these threads can never go on";
        }
        found_.conclusion = outcome_.reachedStepLimit ? "And so on. At the limit:" : "Now:";
        for (const Thread* const thread : world->liveThreads()) {
            found_.finalState.actors.push_back(
                {nameOfThread(thread->number), describeWait(*thread)});
        }
    }

    const engine::Outcome& outcome_;
    const engine::Failure& failure_;
    const Recorder& recorder_;
    const Evidence& evidence_ = world->evidence();
    ObjectNames names_;
    trace::Counterexample found_;
};

}  // namespace

Finding explain(const engine::Outcome& outcome, const Recorder& recorder) {
    const engine::Failure& failure = *outcome.failure;
    Finding finding;
    if (failure.kind == FailureKind::inconclusive) {
        finding.result.summary = failure.message;
        return finding;
    }
    output::flush();
    finding.failure = failure.kind;
    finding.output = output::text();
    finding.result.verdict = trace::Verdict::violated;
    finding.result.summary = engine::nameOf(failure.kind);
    finding.result.counterexamples = {Explainer(outcome, recorder).explain()};
    return finding;
}

}  // namespace tpe::race
