#pragma once

// What whenAll() and whenAny() make.

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "tpe/detail/stage.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

using Sources = std::vector<Ref<FutureCore>>;

// A dependent's links to many sources.
class Junction {
public:
    explicit Junction(const Sources& sources);

    void attach(FutureCore& dependent);
    void detach() noexcept;

    [[nodiscard]] std::size_t indexOf(const Link& link) const {
        return static_cast<std::size_t>(&link - links_.data());
    }
    // How many sources had ended before this one.
    std::size_t countEnded() { return ended_.fetch_add(1); }

private:
    std::vector<Link> links_;
    platform::Atomic<std::size_t> ended_{0};
};

// False, with `dependent` failed as the first source that did not succeed, if there is one.
bool requireAllSucceeded(FutureCore& dependent, const Sources& sources);

template <class V>
class AllOf final : public Stage<V> {
public:
    using Collect = V (*)(const Sources&);

    AllOf(const Sources& sources, Collect collect)
        : junction_(sources), count_(sources.size()), ended_(count_), collect_(collect) {}

    void start() { count_ == 0 ? finish() : junction_.attach(*this); }

private:
    void sourceEnded(Link& link, Ended source) override {
        ended_[junction_.indexOf(link)] = std::move(source);
        if (junction_.countEnded() + 1 == count_) {
            finish();
        }
    }

    void finish() {
        if (!this->isDone() && requireAllSucceeded(*this, ended_)) {
            this->setByCalling([this] { return collect_(ended_); });
        }
    }

    void done() override { junction_.detach(); }
    void destroyCallable() noexcept override { ended_ = Sources(); }

    Junction junction_;
    const std::size_t count_;
    Sources ended_;
    const Collect collect_;
};

template <class V>
class AnyOf final : public Stage<V> {
public:
    explicit AnyOf(const Sources& sources) : junction_(sources) {}

    void start() { junction_.attach(*this); }

private:
    // Only the first may read its result, which could move it out.
    void sourceEnded(Link& /*link*/, Ended source) override {
        if (junction_.countEnded() == 0) {
            this->adopt(source);
        }
    }

    void done() override { junction_.detach(); }

    Junction junction_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
