#pragma once

#include <set>
#include <vector>

#include "properties/pool/refinement/environment.hpp"
#include "properties/pool/refinement/worker_history.hpp"
#include "tpe/blocking_queue.hpp"
#include "tpe/task.hpp"

namespace tpe::refinement {

// The queue that the model assumes: each operation is one step, and where a linearizable queue has
// a choice, the scheduler makes it. The library's queues are checked against this contract apart.
class AtomicQueue final : public BlockingQueue<Task> {
public:
    // A worker that waits at a hand-off.
    struct Receiver {
        int thread;
        Task handed;
    };

    AtomicQueue(const model::PoolSettings& settings, const WorkerHistory& workers,
                Environment& environment)
        : settings_(settings), workers_(workers), environment_(environment) {}

    // No step. At a hand-off, option i of an offer gives the task to receivers()[i].
    [[nodiscard]] const std::vector<Receiver>& receivers() const { return receivers_; }

    // No step. Whether that thread is in a poll with a time-out of 0.
    [[nodiscard]] bool expiresAtOnce(int thread) const { return impatient_.contains(thread); }

    using BlockingQueue::drainTo;
    using BlockingQueue::offer;
    using BlockingQueue::removeIf;

    bool offer(Task&& task) override;
    std::optional<Task> poll() override;
    std::optional<Task> poll(Duration timeout) override;
    Task take() override { return *awaitTask(/*timed=*/false); }
    [[nodiscard]] bool isEmpty() const override;
    [[nodiscard]] std::size_t size() const override;
    std::optional<Task> removeFirstIf(const Predicate& matches) override;
    std::size_t drainTo(std::vector<Task>& sink, std::size_t maxItems) override;
    std::size_t removeIf(const Predicate& matches, std::vector<Task>& removed) override;

    // The pool never calls these, and the model has no action for them. They throw.
    bool offer(Task&& task, Duration timeout) override;
    [[nodiscard]] std::size_t remainingCapacity() const override;

    // For checkers, and no step.
    void forEach(const Visitor& visit) const override;

private:
    bool handOff(Task& task);
    std::optional<Task> awaitTask(bool timed);
    std::optional<Task> takeHead(bool timed);
    std::optional<Task> receive(bool timed);
    std::optional<Task> endWait(judging::Op op, int option, bool timed, Task task);
    std::optional<Task> extract(judging::Op op, std::vector<Task>::iterator position);

    model::PoolSettings settings_;
    const WorkerHistory& workers_;
    Environment& environment_;
    std::vector<Task> tasks_;
    std::vector<Receiver> receivers_;
    std::set<int> impatient_;
};

}  // namespace tpe::refinement
