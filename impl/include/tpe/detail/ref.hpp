#pragma once

// Shared ownership of futures. Unlike a std::shared_ptr, a Ref is one pointer, can be made from the
// object alone, and needs no atomic operation while only one thread knows that object.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// They stand right before their object, and outlive it for as long as there is a WeakRef.
class RefCounts {
public:
    enum class Part { object, memory, both };
    using Dispose = void (*)(RefCounts&, Part) noexcept;

    explicit RefCounts(Dispose dispose) : dispose_(dispose) {}

    static RefCounts& of(void* object) {
        return *std::launder(static_cast<RefCounts*>(object) - 1);
    }
    [[nodiscard]] void* object() { return this + 1; }

    void add() noexcept { counts_.fetch_add(oneRef, std::memory_order_relaxed); }
    void addUnshared() noexcept {
        counts_.store(counts_.load(std::memory_order_relaxed) + oneRef, std::memory_order_relaxed);
    }
    // False if the object is gone.
    [[nodiscard]] bool tryAdd() noexcept;
    void drop() noexcept;

    void addWeak() noexcept { counts_.fetch_add(oneWeakRef, std::memory_order_relaxed); }
    void dropWeak() noexcept;

private:
    static constexpr std::uint64_t oneRef = 1;
    static constexpr std::uint64_t oneWeakRef = std::uint64_t{1} << 32;

    static std::uint64_t refsIn(std::uint64_t counts) { return counts % oneWeakRef; }

    // All Refs together count as one WeakRef.
    platform::Tally<std::uint64_t> counts_{oneRef + oneWeakRef};
    const Dispose dispose_;
};

// T is the class that makeRef() made, or a base at the same address: it inherits from one class.
// T may be incomplete, as for a result that holds a future of its own type.
template <class T>
class Ref {
public:
    Ref() = default;
    Ref(std::nullptr_t) noexcept {}

    // Takes over a reference that is counted already.
    static Ref adopt(RefCounts* counts) noexcept {
        Ref adopted;
        adopted.counts_ = counts;
        return adopted;
    }

    Ref(const Ref& other) noexcept : counts_(other.counts_) {
        if (counts_ != nullptr) {
            counts_->add();
        }
    }
    Ref(Ref&& other) noexcept : counts_(std::exchange(other.counts_, nullptr)) {}

    template <class Derived>
        requires(!std::is_same_v<Derived, T> && std::is_base_of_v<T, Derived>)
    Ref(Ref<Derived> other) noexcept : Ref(std::move(other).template as<T>()) {}

    // The old object goes last, since it may own this.
    Ref& operator=(Ref other) noexcept {
        std::swap(counts_, other.counts_);
        return *this;
    }

    ~Ref() {
        if (counts_ != nullptr) {
            counts_->drop();
        }
    }

    // As static_cast.
    template <class Other>
    [[nodiscard]] Ref<Other> as() && noexcept {
        return Ref<Other>::adopt(std::exchange(counts_, nullptr));
    }

    T* operator->() const noexcept { return std::launder(static_cast<T*>(counts_->object())); }
    T& operator*() const noexcept { return *operator->(); }
    [[nodiscard]] T* get() const noexcept { return counts_ != nullptr ? operator->() : nullptr; }

    explicit operator bool() const noexcept { return counts_ != nullptr; }
    friend bool operator==(const Ref&, const Ref&) = default;

private:
    RefCounts* counts_ = nullptr;
};

// One more for an object that has a Ref.
template <class T>
Ref<T> refTo(T& object) noexcept {
    RefCounts& counts = RefCounts::of(&object);
    counts.add();
    return Ref<T>::adopt(&counts);
}

// The same, while no other thread knows the object.
template <class T>
Ref<T> refToUnshared(T& object) noexcept {
    RefCounts& counts = RefCounts::of(&object);
    counts.addUnshared();
    return Ref<T>::adopt(&counts);
}

template <class T>
class WeakRef {
public:
    WeakRef() = default;
    // For an object that has a Ref.
    explicit WeakRef(T& object) noexcept : counts_(&RefCounts::of(&object)) { counts_->addWeak(); }

    WeakRef(const WeakRef& other) noexcept : counts_(other.counts_) {
        if (counts_ != nullptr) {
            counts_->addWeak();
        }
    }
    WeakRef(WeakRef&& other) noexcept : counts_(std::exchange(other.counts_, nullptr)) {}

    WeakRef& operator=(WeakRef other) noexcept {
        std::swap(counts_, other.counts_);
        return *this;
    }

    ~WeakRef() {
        if (counts_ != nullptr) {
            counts_->dropWeak();
        }
    }

    // Null if the object is gone.
    [[nodiscard]] Ref<T> lock() const noexcept {
        return Ref<T>::adopt(counts_ != nullptr && counts_->tryAdd() ? counts_ : nullptr);
    }

private:
    RefCounts* counts_ = nullptr;
};

// The memory of a T and its counts.
template <class T>
struct RefBlock {
    static constexpr std::size_t alignment = std::max(alignof(T), alignof(RefCounts));
    static constexpr std::size_t objectOffset = std::max(alignment, sizeof(RefCounts));

    using Allocator = std::conditional_t<(alignment > alignof(std::max_align_t)),
                                         std::allocator<RefBlock>, platform::Allocator<RefBlock>>;

    struct Free {
        void operator()(RefBlock* block) const noexcept { Allocator().deallocate(block, 1); }
    };

    static void dispose(RefCounts& counts, RefCounts::Part part) noexcept {
        if (part != RefCounts::Part::memory) {
            std::launder(static_cast<T*>(counts.object()))->T::~T();
        }
        if (part != RefCounts::Part::object) {
            void* const block = static_cast<std::byte*>(counts.object()) - objectOffset;
            Free()(static_cast<RefBlock*>(block));
        }
    }

    alignas(alignment) std::byte bytes[objectOffset + sizeof(T)];
};

template <class T, class... Arguments>
Ref<T> makeRef(Arguments&&... arguments) {
    using Block = RefBlock<T>;
    std::unique_ptr<Block, typename Block::Free> block(typename Block::Allocator().allocate(1));
    std::byte* const object = block->bytes + Block::objectOffset;
    ::new (object) T(std::forward<Arguments>(arguments)...);
    static_cast<void>(block.release());
    return Ref<T>::adopt(::new (object - sizeof(RefCounts)) RefCounts(Block::dispose));
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
