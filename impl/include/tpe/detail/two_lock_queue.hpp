#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "tpe/blocking_queue.hpp"
#include "tpe/detail/cell.hpp"
#include "tpe/detail/event_count.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/detail/offer.hpp"
#include "tpe/detail/slot.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A first-in, first-out queue whose producers and consumers share no lock and no counter.
//
// Each end's lock counts the items that have passed it; the size is the difference. Unlocking
// publishes the count, and so makes an operation take effect. Each end remembers the other's count,
// and reads it again only when the remembered one says full or empty. The counts are sequentially
// consistent: the pool's rechecks and the event counts rely on one order of queue operations and
// other state.
template <class T, template <class> class StorageOf>
class TwoLockQueue : public BlockingQueue<T> {
public:
    using typename BlockingQueue<T>::Predicate;
    using typename BlockingQueue<T>::Visitor;

    using BlockingQueue<T>::drainTo;
    using BlockingQueue<T>::offer;
    using BlockingQueue<T>::removeIf;

    ~TwoLockQueue() override {
        for (std::size_t left = count(); left > 0; --left) {
            static_cast<void>(moveOut(front_.position));
            discardFront(1);
        }
        storage_.releaseFrom(front_.position);
    }

    [[nodiscard, gnu::always_inline]] bool offer(T&& item) override { return tryEnqueue(item); }

    [[nodiscard]] bool offer(T&& item, Duration timeout) override {
        refuseIfInterrupted(item);
        EventCount::Wait wait(notFull_, timeout, [this] { return hasRoomHint(); });
        while (!tryEnqueue(item)) {
            if (!wait.pause()) {
                return false;
            }
        }
        return true;
    }

    std::optional<T> poll() override { return dequeue<std::optional<T>>(Duration::zero()); }

    std::optional<T> poll(Duration timeout) override {
        throwIfInterrupted();
        return dequeue<std::optional<T>>(timeout);
    }

    [[gnu::always_inline]] T take() override {
        throwIfInterrupted();
        return dequeue<T>(Duration::max());
    }

    // With the front read first, equal counts were equal at the second read, and unequal ones were
    // unequal at some moment between the two.
    [[nodiscard]] bool isEmpty() const override {
        const std::uint64_t taken = front_.lock.published();
        return taken == back_.lock.published();
    }

    [[nodiscard]] std::size_t size() const override {
        const Locked locked(front_.lock);
        return count();
    }

    [[nodiscard]] std::size_t remainingCapacity() const override {
        return capacity_ - TwoLockQueue::size();
    }

    void forEach(const Visitor& visit) const override {
        static_cast<void>(TwoLockQueue::anyOf([&](const T& item) {
            visit(item);
            return false;
        }));
    }

    // If anything throws in one of these three, the items that were moved out so far have left the
    // queue, and the others are still in it.

    std::optional<T> removeFirstIf(const Predicate& matches) override {
        std::optional<T> removed;
        const Removal removal(*this);
        const std::size_t items = count();
        Position position = front_.position;
        for (std::size_t index = 0; index < items; ++index, position = storage_.next(position)) {
            if (matches(itemAt(position))) {
                removed.emplace(moveOut(position));
                closeHoles([&](std::size_t cell) { return cell == index; }, index + 1,
                           storage_.next(position));
                return removed;
            }
        }
        return removed;
    }

    std::size_t removeIf(const Predicate& matches, std::vector<T>& removed) override {
        const Removal removal(*this);
        const std::size_t before = removed.size();
        std::vector<bool> isHole(count());
        std::size_t visited = 0;
        Position position = front_.position;
        const Finally repair([&] {
            closeHoles([&](std::size_t cell) { return bool(isHole[cell]); }, visited, position);
        });
        for (; visited < isHole.size(); ++visited, position = storage_.next(position)) {
            if (matches(itemAt(position))) {
                reserveMore(removed, 1);
                removed.push_back(moveOut(position));
                isHole[visited] = true;
            }
        }
        return removed.size() - before;
    }

    std::size_t drainTo(std::vector<T>& sink, std::size_t maxItems) override {
        const Removal removal(*this);
        const std::size_t items = std::min(count(), maxItems);
        // Room for all is made before the first moves, so that shutdownNow() gets all or none.
        reserveMore(sink, items);
        for (std::size_t left = items; left > 0; --left) {
            sink.push_back(moveOut(front_.position));
            discardFront(1);
        }
        return items;
    }

protected:
    explicit TwoLockQueue(int capacity)
        : capacity_(requireCapacity(capacity)), storage_(capacity_) {
        front_.position = back_.position = storage_.origin();
    }

    void visitHead(const Visitor& visit) const override {
        const Locked locked(front_.lock);
        if (count() > 0) {
            visit(itemAt(front_.position));
        }
    }

    [[nodiscard]] bool anyOf(const Predicate& matches) const override {
        const Locked locked(front_.lock);
        Position position = front_.position;
        for (std::size_t left = count(); left > 0; --left, position = storage_.next(position)) {
            if (matches(itemAt(position))) {
                return true;
            }
        }
        return false;
    }

    T removeHead() override { return dequeue<T>(Duration::zero()); }

private:
    using Storage = StorageOf<T>;
    using Position = typename Storage::Position;

    struct alignas(falseSharingRange) End {
        mutable platform::CountingMutex lock;
        Position position{};
        std::uint64_t passedOtherEnd = 0;
    };

    // Holds both locks, which makes a removal one atomic step, and then tells the producers.
    class [[nodiscard]] Removal {
    public:
        explicit Removal(TwoLockQueue& queue) : queue_(queue) {
            queue_.back_.lock.lock();
            queue_.front_.lock.lock();
        }
        Removal(const Removal&) = delete;
        Removal& operator=(const Removal&) = delete;

        ~Removal() {
            queue_.front_.lock.unlock();
            queue_.back_.lock.unlock();
            queue_.notFull_.notify();
        }

    private:
        TwoLockQueue& queue_;
    };

    [[nodiscard]] bool isHandOff() const override { return false; }

    decltype(auto) itemAt(Position position) const { return packing_.view(Storage::at(position)); }
    decltype(auto) moveOut(Position position) { return packing_.moveOut(Storage::at(position)); }

    // Needs the front lock.
    [[nodiscard]] std::size_t count() const {
        return static_cast<std::size_t>(back_.lock.published() - front_.lock.count());
    }

    // Errs towards true only: the back is read first, and the front may have passed it since.
    [[nodiscard]] bool hasRoomHint() const {
        const std::uint64_t added = back_.lock.published();
        return added < front_.lock.published() + capacity_;
    }

    [[gnu::always_inline]] bool tryEnqueue(T& item) {
        const Offer<T> offer(item);
        {
            const Locked locked(back_.lock);
            if (back_.lock.count() - back_.passedOtherEnd == capacity_) [[unlikely]] {
                back_.passedOtherEnd = front_.lock.published();
                if (back_.lock.count() - back_.passedOtherEnd == capacity_) {
                    return false;
                }
                letConsumersDrawAhead();
            }
            storage_.fill(back_.position, [&](auto& cell) { packing_.pack(item, cell); });
            back_.lock.add(1);
        }
        notEmpty_.notify();
        return true;
    }

    // Right behind the consumers, a producer would take their cache line for each item, and so keep
    // them slow and the queue full.
    void letConsumersDrawAhead() const {
        constexpr std::uint64_t lead = 16;
        const auto hasLead = [this](std::uint64_t taken) {
            return back_.lock.count() - taken + lead <= capacity_;
        };
        if (capacity_ >= 4 * lead && !hasLead(back_.passedOtherEnd)) {
            platform::spinUntil([&] { return hasLead(front_.lock.published()); },
                                platform::Spin::Kind::briefAndUnobtrusive);
        }
    }

    // Result is T or std::optional<T>.
    template <class Result>
    [[gnu::always_inline]] Result dequeue(Duration timeout) {
        return lockIfAnyItem() ? takeFrontAndUnlock<Result>() : awaitAndDequeue<Result>(timeout);
    }

    // Apart, so that a call which finds an item sets up no wait.
    template <class Result>
    [[gnu::noinline]] Result awaitAndDequeue(Duration timeout) {
        EventCount::Wait wait(notEmpty_, timeout, [this] { return !TwoLockQueue::isEmpty(); });
        while (wait.pause(lastRun_.get())) {
            if (lockIfAnyItem()) {
                return takeFrontAndUnlock<Result>();
            }
        }
        return BlockingQueue<T>::template nothing<Result>();
    }

    [[gnu::always_inline]] bool lockIfAnyItem() {
        front_.lock.lock();
        if (front_.passedOtherEnd <= front_.lock.count()) [[unlikely]] {
            front_.passedOtherEnd = back_.lock.published();
            if (front_.passedOtherEnd <= front_.lock.count()) {
                noteEmpty();
                front_.lock.unlock();
                return false;
            }
        }
        return true;
    }

    void noteEmpty() {
        const std::uint64_t taken = front_.lock.count();
        if (const std::uint64_t run = taken - std::exchange(takenWhenEmpty_, taken); run > 0) {
            lastRun_.set(run);
        }
    }

    // The item moves once, and before it is given up, so that a move that throws loses nothing.
    template <class Result>
    [[gnu::always_inline]] Result takeFrontAndUnlock() {
        const Finally unlock([this] {
            front_.lock.unlock();
            notFull_.notify();
        });
        Result result(moveOut(front_.position));
        discardFront(1);
        return result;
    }

    // For cells whose items have been moved out.
    void discardFront(std::size_t cells) {
        for (std::size_t left = cells; left > 0; --left) {
            packing_.discard(Storage::at(front_.position));
            storage_.leave(front_.position);
        }
        front_.lock.add(cells);
    }

    // Slides the items among the first `length` cells, which end at `end`, to the back of them.
    template <class IsHole>
    void closeHoles(const IsHole& isHole, std::size_t length, Position end) {
        std::size_t holes = 0;
        Position source = end;
        Position target = end;
        for (std::size_t index = length; index-- > 0;) {
            source = storage_.previous(source);
            if (isHole(index)) {
                ++holes;
                continue;
            }
            target = storage_.previous(target);
            if (holes > 0) {
                packing_.discard(Storage::at(target));
                packing_.moveTo(Storage::at(source), Storage::at(target));
            }
        }
        discardFront(holes);
    }

    const std::size_t capacity_;
    [[no_unique_address]] typename Storage::Packing packing_;
    Storage storage_;
    End front_;
    // How many items came between the last two times that the queue was found empty.
    platform::Hint<std::uint64_t> lastRun_;
    std::uint64_t takenWhenEmpty_ = 0;
    End back_;
    alignas(falseSharingRange) EventCount notEmpty_;
    alignas(falseSharingRange) EventCount notFull_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
