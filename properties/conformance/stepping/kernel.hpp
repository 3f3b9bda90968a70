#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "properties/conformance/stepping/stop.hpp"

namespace tpe::stepping {

// A stop that cannot be where it is. The message goes on from "the adapter".
struct ImpossibleStop : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// What an operating system and a runtime would keep for a port: its threads, locks, conditions,
// interrupt flags, work queue and clock. It knows no pool.
class Kernel {
public:
    // The option by which a wait is interrupted, or a thread is not made or not started.
    static constexpr int fails = 1;

    struct Done {
        judging::Event event;
        // The keys that the thread's line has after "go". Unset if the thread stays where it is.
        std::optional<std::string> reply = "";
    };

    // So many threads exist from the start, with no stop yet.
    Kernel(const model::Scenario& scenario, int threads, bool hasOwnInterrupts);
    // Until then, every thread can be made.
    void allowFaults() { faultsLeft_ = scenario_.faults; }

    // Null for a thread that has ended, or is between two calls. It must outlive its operation.
    void arrive(int thread, const Stop* stop);
    // What an atomic holds now. Returns whether that is new.
    bool noteValue(const Object& atomic, std::int64_t value);

    [[nodiscard]] int threadCount() const { return static_cast<int>(threads_.size()); }
    [[nodiscard]] const Stop* stopOf(int thread) const { return at(thread).stop; }
    [[nodiscard]] bool isQueued(const std::string& task) const;
    [[nodiscard]] int queueSize() const { return static_cast<int>(queue_.size()); }
    // A short wait, which is no keep-alive.
    [[nodiscard]] bool isPolling(int thread) const;
    // Those whom the thread's next operation may choose among, by option.
    [[nodiscard]] std::vector<int> choicesOf(int thread) const;

    [[nodiscard]] engine::Options optionsOf(int thread) const;
    [[nodiscard]] engine::Operation operationOf(int thread) const;
    Done perform(engine::Move move);
    // For a thread at `list`. It takes the tasks out, or only the cancelled ones, and its `remove`
    // of each then only says so.
    Done performAsDrain(engine::Move move, bool onlyCancelled);

    // The scenario's task of that name, or `none`.
    [[nodiscard]] int taskNamed(const std::string& name) const;

private:
    // A `wait` goes through all three, and a `take` on a hand-off queue through two.
    enum class Stage { arrived, waiting, woken };

    struct Thread {
        const Stop* stop = nullptr;
        Stage stage = Stage::arrived;
        model::Outcome wokenBy = model::Outcome::ok;
        std::optional<std::string> handed{};
        std::deque<std::string> drained{};
        int polls = 0;
        bool isStarted = false;
        bool isInterrupted = false;
    };

    struct Lock {
        bool isHeld = false;
        int readers = 0;
    };

    [[nodiscard]] const Thread& at(int thread) const;
    Thread& at(int thread);
    [[nodiscard]] bool isHandOff() const {
        return scenario_.pool.queue == model::QueueKind::handoff;
    }
    [[nodiscard]] bool isFree(const Object& lock, bool shared) const;
    [[nodiscard]] engine::Options waysOut(int thread, bool isOver) const;
    [[nodiscard]] engine::Options optionsOfWait(int thread) const;
    [[nodiscard]] engine::Options optionsOfTake(int thread) const;
    [[nodiscard]] bool blocks(const std::string& task) const;

    void acquire(const Object& lock, bool shared);
    void release(const Object& lock, bool shared);
    model::Outcome endWait(engine::Move move);
    [[nodiscard]] std::string replyTo(model::Outcome outcome) const;
    void performOnLock(engine::Move move, Done& done);
    void performWait(engine::Move move, Done& done);
    void performOnThread(engine::Move move, Done& done);
    void performOnQueue(engine::Move move, Done& done);
    void performOffer(engine::Move move, Done& done);
    void performTake(engine::Move move, Done& done);
    void performHook(engine::Move move, Done& done);
    void performInTask(engine::Move move, Done& done);

    const model::Scenario& scenario_;
    bool hasOwnInterrupts_;
    model::Faults faultsLeft_;
    std::vector<Thread> threads_;
    std::unordered_map<engine::Object, Lock> locks_;
    std::unordered_map<engine::Object, std::int64_t> values_;
    std::deque<std::string> queue_;
    std::int64_t now_ = 0;
};

// The thread's interrupt flag.
engine::Object flagOf(int thread);

// The keep-alive, and the time-out of awaitTermination.
inline constexpr std::int64_t anHour = 3'600'000;

}  // namespace tpe::stepping
