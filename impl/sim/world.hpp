#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "impl/engine/moves.hpp"
#include "impl/engine/program.hpp"
#include "impl/sim/event.hpp"
#include "impl/sim/lifetimes.hpp"
#include "impl/sim/modes.hpp"
#include "impl/sim/watcher.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {

class Fiber;
class Recorder;

// What a system thread keeps from run to run. A simulated one may have other thread_locals.
struct Host {
    static Host& ofThisThread();

    // Each has run a thread to its end, and can run another.
    std::vector<std::unique_ptr<Fiber>> idleFibers;
    bool hasAnnouncedCrash = false;
    // The run that initialises a static variable may take steps that no later one repeats.
    std::uint64_t staticsInitialised = 0;
};

// One simulated run: its threads, which are fibers, and its clock. It decides nothing. A system
// thread has at most one World at a time.
class World : public engine::Run {
public:
    // `recorder`, if there is one, is told of every step.
    explicit World(Modes modes = {}, Recorder* recorder = nullptr);
    // Threads that have not ended are abandoned, with whatever they own.
    ~World() override;

    // Null outside a simulation.
    static World* current();
    // Null unless a simulated thread is running.
    static World* running();
    // For the thread-local storage in use.
    void makeCurrent();

    // Threads are numbered from 0, in the order of their creation.
    int spawn(std::function<void()> body, std::shared_ptr<void> data = nullptr);
    [[nodiscard]] int threadCount() const { return static_cast<int>(threads_.size()); }
    [[nodiscard]] bool hasEnded(int thread) const { return at(thread).request == nullptr; }
    [[nodiscard]] bool allHaveEnded() const { return liveThreads_.empty(); }
    [[nodiscard]] const std::vector<int>& liveThreads() const { return liveThreads_; }
    [[nodiscard]] const std::string& nameOf(int thread) const { return at(thread).name; }

    // The operation that a live thread is waiting to carry out.
    [[nodiscard]] const platform::Request& pending(int thread) const { return *at(thread).request; }
    [[nodiscard]] platform::Options optionsOf(int thread) const;
    [[nodiscard]] bool allows(engine::Move move) const;

    std::span<const engine::Pending> threads() override;
    const Event& step(engine::Move move) override;
    [[nodiscard]] const engine::Failure* failure() const override;
    [[nodiscard]] int blockerOf(int thread) const override;
    [[nodiscard]] std::span<const engine::Object> destroyedObjects() const override {
        return lifetimes_.endedInStep();
    }
    // Each thread asks the scheduler itself, so one that goes on needs no switch.
    void play(engine::Move first, engine::Scheduler& scheduler) override;

    [[nodiscard]] std::chrono::nanoseconds time() const { return time_; }
    [[nodiscard]] const Modes& modes() const { return modes_; }
    // Null unless play() is under way.
    [[nodiscard]] const engine::Scheduler* scheduler() const { return scheduler_; }
    [[nodiscard]] Recorder* recorder() const { return recorder_; }
    Lifetimes& lifetimes() { return lifetimes_; }
    Host& host() { return host_; }
    // Null if the run sees only the primitives.
    [[nodiscard]] Watcher* watcher() const { return watcher_.get(); }
    [[nodiscard]] bool seesMemory() const { return modes_.sight == Sight::memory; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    // With those that were no steps.
    [[nodiscard]] std::uint64_t operations() const { return steps_ + passes_; }

    // How many more times starting a thread may fail.
    int threadStartFaults = 0;
    // The messages of the futures' exceptions that nobody has read, by number.
    std::map<int, std::string> unreadFailures;

    // The rest is for the running thread.
    [[nodiscard]] int runningThread() const { return runningThread_; }
    int await(const platform::Request& request);
    // The operation that it has just reached, for it to fill in.
    Event& event() { return *lastEvent_; }
    // See platform::Unscheduled.
    [[nodiscard]] bool isUnscheduled() const {
        const SimulatedThread& thread = at(runningThread_);
        return thread.unscheduledScopes > 0 && thread.unscheduledOperations < mostUnscheduled;
    }
    // The event is complete. Plain accesses may follow in the same step.
    void settleEvent();
    void noteEnd(const platform::SharedObject& object, platform::Primitive primitive);
    // Allocates nothing, so a signal handler can call it.
    [[noreturn]] void abandon(engine::Failure failure);

    void advanceTime(std::chrono::nanoseconds amount);
    // What a simulated thread keeps besides its stack.
    struct Locals {
        std::string name;
        std::shared_ptr<void> data;
        const void* slot = nullptr;
        // Tells a wait with a time-out from a sleep.
        std::chrono::nanoseconds lastTimeOut = platform::noDeadline;
        // For the user's clock: what it last showed, and how often it has not moved by itself.
        std::chrono::nanoseconds lastReading{};
        int idleReadings = 0;
        int unscheduledScopes = 0;
        int lastingScopes = 0;
        int unscheduledOperations = 0;
    };
    Locals& locals() { return at(runningThread_); }

private:
    // A thread that makes more is waiting for another, which must get its turn.
    static constexpr int mostUnscheduled = 1'000'000;

    struct SimulatedThread : Locals {
        std::function<void()> body;
        // On its stack. Null once it has ended.
        const platform::Request* request = nullptr;
        // Its place among the live threads.
        std::size_t place = 0;
        std::unique_ptr<Fiber> fiber;
    };

    static Fiber& runThread();
    void finishThread();
    Fiber& endThread();
    std::optional<int> pass(const platform::Request& request);
    Fiber& beginStep(engine::Move move);
    Fiber& endStep(const engine::Operation* ready);
    Fiber& leave();
    [[nodiscard]] SimulatedThread& at(int thread) const {
        return *threads_[static_cast<std::size_t>(thread)];
    }

    Modes modes_;
    Recorder* recorder_;
    Host& host_;
    Lifetimes lifetimes_;
    // The flow that owns the World.
    std::unique_ptr<Fiber> owner_;
    engine::Scheduler* scheduler_ = nullptr;

    std::vector<std::unique_ptr<SimulatedThread>> threads_;
    // These two are in the same order.
    std::vector<int> liveThreads_;
    std::vector<engine::Pending> pending_;

    int runningThread_ = platform::outsideThread;
    Event event_;
    // An operation that is no step.
    Event unscheduledEvent_;
    Event* lastEvent_ = &event_;
    std::uint64_t steps_ = 0;
    std::uint64_t passes_ = 0;
    bool isEventSettled_ = true;
    std::chrono::nanoseconds time_{};
    std::optional<engine::Failure> failure_;
    std::unique_ptr<Watcher> watcher_;
};

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
