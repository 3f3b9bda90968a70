#include "impl/sim/recorder.hpp"

#include <utility>

#include "impl/sim/world.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {
namespace {

// A step may hold any number of plain accesses.
constexpr std::size_t mostRecords = 20'000;

}  // namespace

Recorder::Recorder(engine::Stretch stretch) : stretch_(stretch) {
    failureStack_.reserve(deepestCallStack);
    // The first use sets the unwinder up.
    captureFailure();
}

bool Recorder::isRecording() const {
    return stretch_.holdsLastOf(steps_) && records_.size() < mostRecords;
}

CallStack Recorder::stackOf(int thread) const {
    const auto found = stacks_.find(thread);
    return found != stacks_.end() ? found->second : CallStack();
}

void Recorder::noteRequest(int thread) {
    stacks_[thread] = isRecording() ? captureCallStack() : CallStack();
}

void Recorder::beginStep(const World& world, const Event& event) {
    ++steps_;
    const int thread = event.move.thread;
    const int from = std::exchange(lastThread_, thread);
    if (!isRecording()) {
        return;
    }
    Record& record = records_.emplace_back(Record{event, stackOf(thread)});
    if (from != thread) {
        record.switched =
            world.hasEnded(from)
                ? Switch{from}
                : Switch{from, world.pending(from),
                         (world.optionsOf(from) & engine::ordinaryOptions) != 0, stackOf(from)};
    }
}

void Recorder::settle(const Event& event) {
    if (isRecording()) {
        records_.back().event = event;
    }
}

void Recorder::noteAccess(int thread, const platform::Request& request) {
    if (isRecording() && request.objectNumber != platform::noObject) {
        records_.push_back({{{.move = {thread}}, request}, captureCallStack()});
    }
}

void Recorder::noteValue(platform::Value value) {
    if (isRecording()) {
        records_.back().event.value = value.bits;
        records_.back().event.format = value.format;
    }
}

void Recorder::noteThrow(int thread, const std::string& message) {
    if (isRecording()) {
        records_.push_back(
            {{{.move = {thread}}}, captureCallStack(), {}, "the task throws", message});
    }
}

void Recorder::noteFailure(int thread, const engine::Failure& failure) {
    const bool isAssertion = failure.kind == engine::FailureKind::assertion;
    const platform::Site site = isAssertion ? siteOf(failure.code) : platform::Site();
    records_.push_back({{{.move = {thread}}, {.site = site}}, failureStack_, {}, "FAIL"});
}

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
