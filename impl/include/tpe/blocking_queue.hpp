#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "tpe/detail/elements.hpp"
#include "tpe/detail/keys.hpp"
#include "tpe/detail/offer.hpp"
#include "tpe/detail/slot.hpp"
#include "tpe/duration.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/platform/seam.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

namespace detail {
class Pool;
class QueueClaim;
}  // namespace detail

// The capacity of a queue that has no bound, as in Java.
inline constexpr int unbounded = std::numeric_limits<int>::max();

// A thread-safe queue of any movable type. To write your own, override the pure members.
//
// An item that is not accepted stays with the caller, untouched. The calls that wait throw
// InterruptedException. Predicates and visitors run under the queue's lock: keep them short, and do
// not call the queue from them.
template <class T>
class BlockingQueue {
public:
    using value_type = T;
    using Predicate = std::function<bool(const T&)>;
    using Visitor = std::function<void(const T&)>;

    BlockingQueue() = default;
    BlockingQueue(const BlockingQueue&) = delete;
    BlockingQueue& operator=(const BlockingQueue&) = delete;
    virtual ~BlockingQueue() = default;

    [[nodiscard]] virtual bool offer(T&& item) = 0;
    [[nodiscard]] virtual bool offer(T&& item, Duration timeout) = 0;
    virtual std::optional<T> poll() = 0;
    virtual std::optional<T> poll(Duration timeout) = 0;
    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual std::size_t remainingCapacity() const = 0;
    // Visits every item, the head first.
    virtual void forEach(const Visitor& visit) const = 0;
    virtual std::optional<T> removeFirstIf(const Predicate& matches) = 0;

    virtual void put(T&& item) {
        // NOLINTNEXTLINE(bugprone-use-after-move): a refused item is not moved from
        while (!offer(std::move(item), Duration::max())) {
        }
    }

    virtual T take() {
        for (;;) {
            if (std::optional<T> item = poll(Duration::max())) {
                return std::move(*item);
            }
        }
    }

    [[nodiscard]] virtual bool isEmpty() const { return size() == 0; }

    // Appends up to `maxItems` available items to `sink`, and returns how many.
    virtual std::size_t drainTo(std::vector<T>& sink, std::size_t maxItems) {
        detail::reserveMore(sink, std::min(size(), maxItems));
        std::size_t count = 0;
        while (count < maxItems && appendTo(sink, [&] { return poll(); })) {
            ++count;
        }
        return count;
    }

    // Moves every matching item to `removed`, and returns how many.
    virtual std::size_t removeIf(const Predicate& matches, std::vector<T>& removed) {
        std::size_t count = 0;
        while (appendTo(removed, [&] { return removeFirstIf(matches); })) {
            ++count;
        }
        return count;
    }

    std::size_t drainTo(std::vector<T>& sink) {
        return drainTo(sink, std::numeric_limits<std::size_t>::max());
    }

    // As in Java, a negative count drains nothing.
    template <class Count>
        requires std::is_signed_v<Count>
    std::size_t drainTo(std::vector<T>& sink, Count maxItems) {
        return maxItems > 0 ? drainTo(sink, static_cast<std::size_t>(maxItems)) : 0;
    }

    std::size_t removeIf(const Predicate& matches) {
        std::vector<T> removed;
        return removeIf(matches, removed);
    }

    void clear() {
        removeIf([](const T&) { return true; });
    }

    // A FutureTask is untouched if it is refused, also by a queue of your own.
    template <detail::MakesOwnTask F, class... Timeout>
        requires std::is_same_v<T, Task>
    [[nodiscard]] bool offer(const F& future, Timeout... timeout) {
        Task task = future;
        const detail::Offer<Task> attempt(task);
        return offer(std::move(task), timeout...);
    }

    // Like offer(), but throws IllegalStateException when there is no room.
    bool add(T&& item) {
        requireAccepted(offer(std::move(item)));
        return true;
    }

    // Adds the items one by one, and says whether there were any. It copies them, or moves those
    // that cannot be copied.
    template <detail::RangeOf<T> Range>
    bool addAll(Range&& items) {
        bool added = false;
        detail::passElements(std::forward<Range>(items),
                             [&](T&& item) { added = add(std::move(item)); });
        return added;
    }

    // Like poll(), but throws NoSuchElementException when there is nothing.
    T remove() { return removeHead(); }

    // `key` is anything that an item compares equal to, such as the TaskId of a Task.
    template <class Key = T>
    bool remove(const Key& key) {
        return removeFirstIf([&](const T& item) { return item == key; }).has_value();
    }

    template <class Key = T>
    [[nodiscard]] bool contains(const Key& key) const {
        return anyOf([&](const T& item) { return item == key; });
    }

    template <class Keys>
    [[nodiscard]] bool containsAll(const Keys& keys) const {
        return std::all_of(std::begin(keys), std::end(keys),
                           [&](const auto& key) { return contains(key); });
    }

    // Both say whether they removed anything.
    template <class Keys>
    bool removeAll(const Keys& keys) {
        return removeIf([&](const T& item) { return detail::isAmong(item, keys); }) > 0;
    }

    template <class Keys>
    bool retainAll(const Keys& keys) {
        return removeIf([&](const T& item) { return !detail::isAmong(item, keys); }) > 0;
    }

    // The rest is for items that can be copied. They are templates, since clang before 16 would
    // else instantiate them with the class, whatever they require.

    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    [[nodiscard]] bool offer(const T& item) {
        return offer(T(item));
    }
    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    [[nodiscard]] bool offer(const T& item, Duration timeout) {
        return offer(T(item), timeout);
    }
    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    void put(const T& item) {
        put(T(item));
    }
    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    bool add(const T& item) {
        return add(T(item));
    }

    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    [[nodiscard]] std::optional<T> peek() const {
        std::optional<T> head;
        visitHead([&](const T& item) { head.emplace(item); });
        return head;
    }

    // Like peek(), but throws NoSuchElementException when there is nothing.
    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    [[nodiscard]] T element() const {
        return present(peek());
    }

    template <class Item = T>
        requires std::is_copy_constructible_v<Item>
    [[nodiscard]] std::vector<T> toArray() const {
        std::vector<T> items;
        forEach([&](const T& item) { items.push_back(item); });
        return items;
    }

protected:
    // Visits the head, if there is one. Override it to spare peek() the walk over all items.
    virtual void visitHead(const Visitor& visit) const {
        bool isHead = true;
        forEach([&](const T& item) {
            if (std::exchange(isHead, false)) {
                visit(item);
            }
        });
    }

    // Override it to spare contains() the walk past the item that it finds.
    [[nodiscard]] virtual bool anyOf(const Predicate& matches) const {
        bool found = false;
        forEach([&](const T& item) { found = found || matches(item); });
        return found;
    }

    // Override it to spare remove() a second move, which loses the item if it throws.
    virtual T removeHead() { return present(poll()); }

    static void requireAccepted(bool accepted) {
        if (!accepted) {
            throw IllegalStateException("the queue is full");
        }
    }

    // What a call answers when it finds no item. Result is T or std::optional<T>.
    template <class Result>
    static Result nothing() {
        if constexpr (std::is_same_v<Result, T>) {
            throw NoSuchElementException("the queue is empty");
        } else {
            return std::nullopt;
        }
    }

    static T present(std::optional<T> item) { return item ? T(std::move(*item)) : nothing<T>(); }

private:
    friend class detail::Pool;
    friend class detail::QueueClaim;

    // Whether it has no room for any item. A pool asks before any thread is using the queue.
    [[nodiscard]] virtual bool isHandOff() const { return remainingCapacity() == 0 && isEmpty(); }

    // Makes room first, so that a failed allocation cannot lose an item that has left the queue.
    template <class Source>
    static bool appendTo(std::vector<T>& sink, const Source& source) {
        detail::reserveMore(sink, 1);
        std::optional<T> item = source();
        if (item) {
            sink.push_back(std::move(*item));
        }
        return item.has_value();
    }

    // How many pools work on this queue, or -1 for one that has it to itself.
    detail::platform::Tally<int> pools_{0};
};

// Compiled once, in the library.
extern template class BlockingQueue<Task>;

}  // namespace TPE_PLATFORM
}  // namespace tpe
