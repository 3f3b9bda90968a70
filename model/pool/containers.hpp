#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

// The small values that a State is made of. None allocates.
namespace tpe::model {

// No task, worker slot or thread.
inline constexpr int none = -1;

// An array that takes the signed indices which the model uses throughout.
template <typename Value, int size>
struct Table {
    std::array<Value, static_cast<std::size_t>(size)> values{};

    Value& operator[](int index) { return values[static_cast<std::size_t>(index)]; }
    const Value& operator[](int index) const { return values[static_cast<std::size_t>(index)]; }
    bool operator==(const Table&) const = default;
};

// An index, or `none`, in one byte.
class SmallIndex {
public:
    constexpr SmallIndex(int index = none) : plusOne_(static_cast<std::uint8_t>(index + 1)) {}
    constexpr operator int() const { return plusOne_ - 1; }

private:
    std::uint8_t plusOne_;
};

// A set of worker slots. Iterating gives them in rising order.
struct SlotSet {
    std::uint16_t bits = 0;

    bool contains(int slot) const { return (bits >> slot & 1) != 0; }
    bool empty() const { return bits == 0; }
    int size() const { return std::popcount(bits); }
    void insert(int slot) { bits |= static_cast<std::uint16_t>(1U << slot); }
    void erase(int slot) { bits &= static_cast<std::uint16_t>(~(1U << slot)); }
    SlotSet operator&(SlotSet other) const {
        return {static_cast<std::uint16_t>(bits & other.bits)};
    }
    int lowestAbsent() const { return std::countr_one(bits); }
    bool operator==(const SlotSet&) const = default;

    struct Iterator {
        unsigned rest;

        int operator*() const { return std::countr_zero(rest); }
        void operator++() { rest &= rest - 1; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {bits}; }
    static Iterator end() { return {0}; }

    int nth(int position) const {
        Iterator slot = begin();
        for (; position > 0; --position) {
            ++slot;
        }
        return *slot;
    }
};

// Tasks in order of arrival.
template <int capacity>
class TaskQueue {
public:
    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const SmallIndex* begin() const { return tasks_.values.data(); }
    const SmallIndex* end() const { return begin() + size_; }
    SmallIndex* begin() { return tasks_.values.data(); }
    SmallIndex* end() { return begin() + size_; }
    void push(int task) { tasks_[size_++] = task; }

    int pop() {
        const int head = tasks_[0];
        remove(head);
        return head;
    }

    bool remove(int task) {
        SmallIndex* found = std::find(begin(), end(), task);
        if (found == end()) {
            return false;
        }
        std::copy(found + 1, end(), found);
        tasks_[--size_] = none;
        return true;
    }

    bool operator==(const TaskQueue&) const = default;

private:
    Table<SmallIndex, capacity> tasks_;
    std::uint8_t size_ = 0;
};

}  // namespace tpe::model
