#include "properties/pool/refinement/worker_history.hpp"

#include <algorithm>
#include <utility>

#include "threads/thread_record.hpp"

namespace tpe::refinement {

void WorkerHistory::noteOutsider(int thread, int number) {
    std::erase_if(numbered_, [number](const Numbered& each) { return each.number == number; });
    numbered_.push_back({number, thread});
}

// The handle keeps the flag alive after the worker has let go of its thread.
void WorkerHistory::noteMade(const Thread& made, int number) {
    numbered_.push_back(
        {.number = number, .maker = detail::platform::currentThreadNumber(), .handle = made});
}

std::vector<judging::Event> WorkerHistory::observe(const detail::Event& event) {
    const int thread = event.move.thread;
    followCount(thread);
    if (event.spawned != engine::noThread) {
        std::ranges::find(numbered_, lastMadeBy(thread), &Numbered::number)->thread = event.spawned;
        const auto reservation = reservationOf(thread);
        if (reservation != reservations_.end() && reservation->member != noMember) {
            members_[static_cast<std::size_t>(reservation->member)].thread = event.spawned;
            reservations_.erase(reservation);
        }
    }
    return pool_->workers.size() != setSize_ ? followSet(thread) : std::vector<judging::Event>();
}

void WorkerHistory::followCount(int thread) {
    const int count = detail::workerCountOf(pool_->ctl.peek());
    const int change = count - std::exchange(workerCount_, count);
    if (change > 0) {
        reservations_.push_back({thread});
    } else if (change < 0) {
        if (const auto reservation = reservationOf(thread); reservation != reservations_.end()) {
            reservations_.erase(reservation);
        } else if (const int member = memberRunningOn(thread); member != noMember) {
            members_[static_cast<std::size_t>(member)].hasLoweredCount = true;
        }
    }
}

std::vector<judging::Event> WorkerHistory::followSet(int thread) {
    using judging::Op;
    std::vector<judging::Event> changes;
    setSize_ = pool_->workers.size();
    for (Member& member : members_) {
        if (member.inSet && std::ranges::count(pool_->workers, member.worker) == 0) {
            member.inSet = false;
            changes.push_back({.thread = numberOf(thread),
                               .op = Op::dismiss,
                               .peer = member.number,
                               .value = member.worker->borrowed ? 1 : 0});
        }
    }
    for (const std::shared_ptr<detail::Worker>& worker : pool_->workers) {
        if (std::ranges::count(members_, worker, &Member::worker) == 0) {
            admit(worker, thread);
            changes.push_back({.thread = numberOf(thread),
                               .op = Op::admit,
                               .peer = members_.back().number,
                               .value = worker->borrowed ? 1 : 0});
        }
    }
    return changes;
}

void WorkerHistory::admit(const std::shared_ptr<detail::Worker>& worker, int thread) {
    if (worker->borrowed) {
        std::ranges::find(numbered_, thread, &Numbered::thread)->handle = worker->thread;
    }
    members_.push_back({.worker = worker,
                        .record = &detail::ThreadRecord::of(worker->thread),
                        .number = worker->borrowed ? numberOf(thread) : lastMadeBy(thread)});
    const auto reservation = reservationOf(thread);
    if (reservation == reservations_.end()) {
        return;
    }
    if (worker->borrowed) {
        members_.back().thread = thread;
        reservations_.erase(reservation);
    } else {
        reservation->member = static_cast<int>(members_.size()) - 1;
    }
}

int WorkerHistory::numberOf(int thread) const {
    return std::ranges::find(numbered_, thread, &Numbered::thread)->number;
}

int WorkerHistory::numberOf(const detail::Worker& worker) const {
    const auto address = [](const Member& member) { return member.worker.get(); };
    return std::ranges::find(members_, &worker, address)->number;
}

int WorkerHistory::threadNumbered(int number) const {
    const auto found = std::ranges::find(numbered_, number, &Numbered::number);
    return found != numbered_.end() ? found->thread : detail::platform::noThread;
}

int WorkerHistory::lastMadeBy(int thread) const {
    return std::ranges::find(numbered_.rbegin(), numbered_.rend(), thread, &Numbered::maker)
        ->number;
}

void WorkerHistory::release(int thread) {
    std::erase_if(reservations_, [&](const Reservation& held) { return held.thread == thread; });
    for (Member& member : members_) {
        member.hasLoweredCount = member.hasLoweredCount && member.thread != thread;
    }
}

std::vector<WorkerHistory::Reservation>::iterator WorkerHistory::reservationOf(int thread) {
    return std::ranges::find(reservations_, thread, &Reservation::thread);
}

// The latest, since a thread that close() lends to the pool can be a worker more than once.
int WorkerHistory::memberRunningOn(int thread) const {
    for (std::size_t index = members_.size(); index-- > 0;) {
        if (members_[index].thread == thread) {
            return static_cast<int>(index);
        }
    }
    return noMember;
}

int WorkerHistory::reserved() const {
    return static_cast<int>(std::ranges::count_if(reservations_, [this](const Reservation& held) {
        return held.member == noMember || !members_[static_cast<std::size_t>(held.member)].inSet;
    }));
}

int WorkerHistory::leaving() const {
    return static_cast<int>(std::ranges::count_if(
        members_, [](const Member& member) { return member.inSet && member.hasLoweredCount; }));
}

}  // namespace tpe::refinement
