#pragma once

#include <memory>
#include <vector>

#include "impl/sim/world.hpp"
#include "pool/pool.hpp"
#include "properties/pool/judge/event.hpp"

namespace tpe::refinement {

// What the pool does not store of its workers. It comes from nothing but the thread factory, the
// seam's events and the pool's fields.
//
// A `thread` is the simulator's. A `number` is that of judging::Event, which a thread has from the
// time it is made.
class WorkerHistory {
public:
    // A worker that has been in the pool's set.
    struct Member {
        std::shared_ptr<detail::Worker> worker;
        const detail::ThreadRecord* record = nullptr;
        int number = model::none;
        int thread = detail::platform::noThread;
        bool inSet = true;
        bool hasLoweredCount = false;

        // A thread in close has a worker's flag only while it works.
        [[nodiscard]] bool hasAsItsFlag(const void* object) const {
            return object == &record->interruptFlag &&
                   !(worker->borrowed && record->employer.expired());
        }
    };

    void watch(const detail::PoolFields& pool) { pool_ = &pool; }
    // For a thread that the pool has not made.
    void noteOutsider(int thread, int number);
    // From the thread factory.
    void noteMade(const Thread& made, int number);
    // Call it after every event. Returns what has changed in the set.
    std::vector<judging::Event> observe(const detail::Event& event);
    // A thread that has ended, or returned from its call, is no longer about to do anything.
    void release(int thread);

    // In order of admission; an index stays valid.
    [[nodiscard]] const std::vector<Member>& members() const { return members_; }
    [[nodiscard]] int numberOf(int thread) const;
    [[nodiscard]] int numberOf(const detail::Worker& worker) const;
    [[nodiscard]] int threadNumbered(int number) const;
    [[nodiscard]] int lastMadeBy(int thread) const;

    // Threads that have raised the worker count and have no worker in the set for it.
    [[nodiscard]] int reserved() const;
    // Workers that have lowered the count and are still in the set.
    [[nodiscard]] int leaving() const;

private:
    static constexpr int noMember = -1;

    struct Numbered {
        int number;
        int thread = detail::platform::noThread;
        int maker = detail::platform::noThread;
        Thread handle{};
    };

    struct Reservation {
        int thread;
        int member = noMember;
    };

    void followCount(int thread);
    std::vector<judging::Event> followSet(int thread);
    void admit(const std::shared_ptr<detail::Worker>& worker, int thread);
    [[nodiscard]] int memberRunningOn(int thread) const;
    std::vector<Reservation>::iterator reservationOf(int thread);

    const detail::PoolFields* pool_ = nullptr;
    std::vector<Numbered> numbered_;
    std::vector<Member> members_;
    std::vector<Reservation> reservations_;
    int workerCount_ = 0;
    std::size_t setSize_ = 0;
};

}  // namespace tpe::refinement
