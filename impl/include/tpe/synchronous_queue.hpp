#pragma once

#include <cstddef>
#include <list>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "tpe/blocking_queue.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/detail/offer.hpp"
#include "tpe/detail/slot.hpp"
#include "tpe/detail/waiter.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// A hand-off: it holds nothing, and an item passes only when a producer and a consumer meet.
// A fair queue serves the thread that has waited longest. Otherwise the latest goes first, which
// lets a pool's surplus workers reach their keep-alive.
template <class T>
class SynchronousQueue : public BlockingQueue<T> {
public:
    using typename BlockingQueue<T>::Predicate;
    using typename BlockingQueue<T>::Visitor;

    using BlockingQueue<T>::drainTo;
    using BlockingQueue<T>::offer;

    SynchronousQueue() = default;
    explicit SynchronousQueue(bool fair) : fair_(fair) {}

    [[nodiscard]] bool offer(T&& item) override {
        // To wait for a consumer that is about to come back is far cheaper than to wake another, or
        // to have a pool start one.
        if (!fair_) {
            detail::platform::spinUntil([this] { return isFirstConsumerAwake_.get(); },
                                        detail::platform::Spin::Kind::brief);
        }
        return give(item, Duration::zero());
    }

    [[nodiscard]] bool offer(T&& item, Duration timeout) override {
        detail::refuseIfInterrupted(item);
        return give(item, timeout);
    }

    std::optional<T> poll() override { return receiveAs<std::optional<T>>(Duration::zero()); }

    std::optional<T> poll(Duration timeout) override {
        detail::throwIfInterrupted();
        return receiveAs<std::optional<T>>(timeout);
    }

    T take() override {
        detail::throwIfInterrupted();
        return receiveAs<T>(Duration::max());
    }

    std::size_t drainTo(std::vector<T>& sink, std::size_t maxItems) override {
        const auto append = [&](T& item) {
            detail::reserveMore(sink, 1);
            sink.push_back(std::move(item));
            return true;
        };
        std::size_t count = 0;
        while (count < maxItems && receive(Duration::zero(), append, [] { return false; })) {
            ++count;
        }
        return count;
    }

    [[nodiscard]] std::size_t size() const override { return 0; }
    [[nodiscard]] std::size_t remainingCapacity() const override { return 0; }
    void forEach(const Visitor& /*visit*/) const override {}
    std::optional<T> removeFirstIf(const Predicate& /*matches*/) override { return std::nullopt; }

protected:
    T removeHead() override { return receiveAs<T>(Duration::zero()); }

private:
    static constexpr bool moveMayThrow = !std::is_nothrow_move_constructible_v<T>;

    // An item that was given to a waiting consumer. It must move once more, and if that can throw,
    // it is in a node that can be passed on as it is.
    using Parcel = std::conditional_t<moveMayThrow, std::list<T>, std::optional<T>>;

    struct Producer : detail::Waiter {
        T* item = nullptr;
    };
    struct Consumer : detail::Waiter {
        Parcel parcel;
    };

    // Whoever comes second moves the item, before it wakes the other: if the move throws, the other
    // just goes on waiting.

    bool give(T& item, Duration timeout) {
        const detail::Offer<T> offer(item);
        Producer self;
        self.item = &item;
        {
            detail::platform::Wakeup wakeup;
            const detail::Finally deliver([&] { wakeup.deliver(); });
            const detail::Locked locked(lock_);
            if (auto* const consumer = static_cast<Consumer*>(consumers_.first())) {
                if constexpr (moveMayThrow) {
                    consumer->parcel.push_back(std::move(item));
                } else {
                    consumer->parcel.emplace(std::move(item));
                }
                isFirstConsumerAwake_.set(false);
                wakeup = consumers_.wake(*consumer);
                return true;
            }
            if (!enlist(self, producers_, timeout)) {
                return false;
            }
        }
        return awaitPartner(self, producers_, detail::Deadline::after(timeout));
    }

    // Result is T or std::optional<T>.
    template <class Result>
    Result receiveAs(Duration timeout) {
        return receive(
            timeout, [](T& item) { return Result(std::move(item)); },
            BlockingQueue<T>::template nothing<Result>);
    }

    // Returns take(item), or otherwise() if no item comes.
    template <class Take, class Otherwise>
    auto receive(Duration timeout, const Take& take, const Otherwise& otherwise) {
        Consumer self;
        {
            detail::platform::Wakeup wakeup;
            const detail::Finally deliver([&] { wakeup.deliver(); });
            const detail::Locked locked(lock_);
            if (!undelivered_.empty()) {
                return takeAndThen(undelivered_.front(), take,
                                   [this] { undelivered_.pop_front(); });
            }
            if (auto* const producer = static_cast<Producer*>(producers_.first())) {
                return takeAndThen(*producer->item, take,
                                   [&] { wakeup = producers_.wake(*producer); });
            }
            if (!enlist(self, consumers_, timeout)) {
                return otherwise();
            }
            isFirstConsumerAwake_.set(true);
        }
        if (!awaitPartner(self, consumers_, detail::Deadline::after(timeout))) {
            return otherwise();
        }
        return unpack(self.parcel, take);
    }

    // Where the return type is deduced, clang moves the result again, and a throw would lose it.
    template <class Take, class Then>
    static auto takeAndThen(T& item, const Take& take, const Then& then) -> decltype(take(item)) {
        auto result = take(item);
        then();
        return result;
    }

    template <class Take>
    auto unpack(Parcel& parcel, const Take& take) {
        if constexpr (moveMayThrow) {
            try {
                return take(parcel.front());
            } catch (...) {
                passOn(parcel);
                throw;
            }
        } else {
            return take(*parcel);
        }
    }

    // Its producer has gone, so the item goes to the next consumer, now or when one comes.
    template <class List>
    void passOn(List& parcel) {
        const detail::Locked locked(lock_);
        if (auto* const consumer = static_cast<Consumer*>(consumers_.first())) {
            consumer->parcel = std::move(parcel);
            consumers_.wake(*consumer).deliver();
        } else {
            undelivered_.splice(undelivered_.end(), parcel);
        }
    }

    bool enlist(detail::Waiter& self, detail::WaiterList& ownKind, Duration timeout) {
        if (timeout <= Duration::zero()) {
            return false;
        }
        fair_ ? ownKind.pushBack(self) : ownKind.pushFront(self);
        return true;
    }

    bool awaitPartner(detail::Waiter& self, detail::WaiterList& ownKind,
                      detail::Deadline deadline) {
        detail::platform::spinUntil([&] { return self.isWoken() || self.isInterrupted(); });
        self.block(deadline, "a hand-off");
        {
            const detail::Locked locked(lock_);
            if (self.isWoken()) {
                return true;
            }
            ownKind.remove(self);
        }
        detail::throwIfInterrupted();
        return false;
    }

    const bool fair_ = false;
    detail::platform::Mutex lock_;
    detail::WaiterList producers_;
    detail::WaiterList consumers_;
    std::list<T> undelivered_;
    // True from when a consumer comes until the next hand-off, even if it falls asleep.
    detail::platform::Hint<bool> isFirstConsumerAwake_;
};

// Compiled once, in the library.
extern template class SynchronousQueue<Task>;

}  // namespace TPE_PLATFORM
}  // namespace tpe
