#pragma once

// Keeps the steps of one run for its trace.

#include <chrono>
#include <cstdint>
#include <map>
#include <vector>

#include "impl/engine/replay.hpp"
#include "impl/race/world/thread.hpp"

namespace tpe::race {

class Recorder {
public:
    struct Record {
        int thread = 0;
        Action action{};
        engine::Operation operation{};
        int option = engine::proceed;
        Stack stack{};
        Effect effect{};
        std::chrono::nanoseconds time{};
        // The thread that made the step before, if it could have gone on.
        int preempted = engine::noThread;
        // Set for a plain access, which is no step.
        Site access = 0;
    };

    // Keeps the steps in that stretch, and the plain accesses to one byte.
    Recorder(engine::Stretch stretch, std::uintptr_t watched)
        : stretch_(stretch), watched_(watched) {}

    // On the thread's own stack.
    void noteRequest(const Thread& thread, bool isReady);
    void beginStep(const Thread& thread, Record record);
    void noteEffect(const Effect& effect);
    void noteAccess(const Thread& thread, Range bytes, const char* verb, Site site);

    [[nodiscard]] std::uint64_t firstStep() const { return stretch_.first; }
    [[nodiscard]] const std::vector<Record>& records() const { return records_; }
    // Of its request. Empty if that was not recorded.
    [[nodiscard]] Stack stackOf(int thread) const;

private:
    [[nodiscard]] bool isRecording() const { return stretch_.holdsLastOf(steps_); }

    engine::Stretch stretch_;
    std::uintptr_t watched_;
    std::uint64_t steps_ = 0;
    std::vector<Record> records_;
    std::size_t currentStep_ = 0;
    std::map<int, Stack> stacks_;
};

}  // namespace tpe::race
