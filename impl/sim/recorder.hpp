#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "impl/engine/failure.hpp"
#include "impl/engine/replay.hpp"
#include "impl/sim/call_stack.hpp"
#include "impl/sim/event.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {

class World;

// Keeps what happens in a stretch of one run, with the call stacks.
class Recorder {
public:
    // What a thread stood before when the scheduler took another.
    struct Switch {
        int from = 0;
        // Nothing if the thread had ended.
        std::optional<platform::Request> request{};
        bool couldGoOn = false;
        CallStack stack{};
    };

    // A step, a plain access within one, or a remark.
    struct Record {
        Event event;
        CallStack stack{};
        std::optional<Switch> switched{};
        // These stand in for the event's own words.
        std::string action{};
        std::string effect{};
    };

    explicit Recorder(engine::Stretch stretch);

    void noteRequest(int thread);
    void beginStep(const World& world, const Event& event);
    void settle(const Event& event);
    void noteAccess(int thread, const platform::Request& request);
    // Of the last access.
    void noteValue(platform::Value value);
    void noteThrow(int thread, const std::string& message);
    // The first is for the failing thread, perhaps in a signal handler; the second follows.
    void captureFailure() { captureCallStack(failureStack_); }
    void noteFailure(int thread, const engine::Failure& failure);

    [[nodiscard]] const std::vector<Record>& records() const { return records_; }
    [[nodiscard]] std::size_t firstStep() const { return stretch_.first; }
    // Empty if the thread's last request came outside the stretch.
    [[nodiscard]] CallStack stackOf(int thread) const;

private:
    [[nodiscard]] bool isRecording() const;

    engine::Stretch stretch_;
    std::size_t steps_ = 0;
    int lastThread_ = 0;
    std::map<int, CallStack> stacks_;
    CallStack failureStack_;
    std::vector<Record> records_;
};

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
