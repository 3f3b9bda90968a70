#pragma once

// What then(), exceptionally() and handle() make.

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "tpe/detail/future_access.hpp"
#include "tpe/detail/stage.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

template <class Function, class V>
inline constexpr bool takesConstReference = false;
template <class Result, class V>
inline constexpr bool takesConstReference<std::function<Result(const V&)>, V> = true;

// Such a callable reads the result in place, and so leaves a move-only one to others.
template <class F, class V>
concept Borrows = takesConstReference<decltype(std::function(std::declval<F>())), V>;

// Each of the next three says which outcomes of a Future<S> call F, and with what.

template <class S, class F>
struct OnSuccess {
    static constexpr bool fits() {
        constexpr bool isCallable = [] {
            if constexpr (std::is_void_v<S>) {
                return std::is_invocable_v<F&>;
            } else {
                return requires(F& callable, S&& result) {
                    std::invoke(callable, std::move(result));
                } || requires(F& callable, S& result) { std::invoke(callable, result); };
            }
        }();
        static_assert(isCallable,
                      "tpe: then() needs a callable that takes the future's result, or no argument "
                      "for a Future<void>");
        return isCallable;
    }

    static bool wants(const Ended& source) { return hasSucceeded(source); }

    static auto call(F& callable, [[maybe_unused]] const Ended& source) {
        if constexpr (std::is_void_v<S>) {
            return std::invoke(callable);
        } else if constexpr (Borrows<F, S>) {
            return std::invoke(callable, resultOf<S>(source).peek());
        } else if constexpr (std::is_invocable_v<F&, S>) {
            return std::invoke(callable, resultOf<S>(source).read());
        } else {
            S result = resultOf<S>(source).read();
            return std::invoke(callable, result);
        }
    }
};

template <class S, class F>
struct OnFailure {
    static constexpr bool fits() {
        static_assert(std::is_invocable_v<F&, std::exception_ptr>,
                      "tpe: exceptionally() needs a callable that takes a std::exception_ptr");
        return std::is_invocable_v<F&, std::exception_ptr>;
    }

    static bool wants(const Ended& source) { return !hasSucceeded(source); }

    static auto call(F& callable, const Ended& source) {
        using Result = decltype(callable(std::exception_ptr()));
        if constexpr (IsFuture<Result>) {
            static_assert(std::is_convertible_v<Result, Future<S>>,
                          "tpe: exceptionally() must give a future of the same type");
            return Future<S>(callable(causeOf(source.get())));
        } else if constexpr (std::is_void_v<Result>) {
            // It throws, or there is no result to replace.
            static_assert(std::is_void_v<S>, "tpe: exceptionally() must give a result");
            callable(causeOf(source.get()));
        } else {
            static_assert(std::is_void_v<S> || std::is_convertible_v<Result, S>,
                          "tpe: exceptionally() must give a result of the future's type");
            return static_cast<S>(callable(causeOf(source.get())));
        }
    }
};

template <class S, class F>
struct OnEnd {
    static constexpr bool fits() {
        static_assert(std::is_invocable_v<F&, Future<S>>,
                      "tpe: handle() needs a callable that takes the Future");
        return std::is_invocable_v<F&, Future<S>>;
    }

    static bool wants(const Ended& /*source*/) { return true; }

    static auto call(F& callable, const Ended& source) {
        const Future<S> ended(source ? refTo(resultOf<S>(source))
                                     : Ref<FutureResult<S>>(makeRef<Stage<S>>()));
        if (!source) {
            ended.cancel(false);
        }
        try {
            return std::invoke(callable, Future<S>(ended));
        } catch (const ExecutionException& thrown) {
            rethrowUnwrapped(thrown, source);
        }
    }
};

// A future of what the callable returns. If that is a future, this one ends as that one does.
template <template <class, class> class Trigger, class S, class F,
          class Returned = decltype(Trigger<S, F>::call(std::declval<F&>(), Ended())),
          class V = Unwrapped<Returned>>
class Continuation final : public Stage<V> {
public:
    template <class Callable>
    Continuation(std::shared_ptr<Lifeline> executor, Callable&& callable)
        : executor_(std::move(executor)),
          callable_(std::in_place, std::forward<Callable>(callable)) {
        if (isEmptyCallable(*callable_)) {
            throwEmptyArgument("continuation");
        }
    }

    static Future<V> follow(Ref<Continuation> self, FutureCore& source) {
        self->toSource_.aimAt(source);
        self->toSource_.attach(*self);
        return Future<V>(std::move(self));
    }

private:
    static constexpr bool composes = IsFuture<Returned>;

    void sourceEnded(Link& link, Ended source) override {
        if (&link == &toSource_ && Trigger<S, F>::wants(source)) {
            source_ = std::move(source);
            if (!this->isDone()) {
                dispatch(executor_, *this);
            }
            return;
        }
        // The source is of this future's type, or else it has failed.
        this->releaseCallable();
        this->adopt(source);
    }

    void callAndSet() override {
        const auto call = [this] { return Trigger<S, F>::call(*callable_, source_); };
        if constexpr (composes) {
            // The callable and its argument stay until that future ends: it may be a coroutine.
            if (!std::exchange(returned_.wasCalled, true)) {
                this->attempt([&] {
                    const Returned future = call();
                    returned_.link.aimAt(*FutureAccess::shared(future));
                    returned_.link.attach(*this);
                });
            }
        } else {
            this->setByCalling(call);
        }
    }

    void done() override {
        // Any other end comes from the link, which is then on no list.
        if (this->isCancelled()) {
            toSource_.detach();
        }
    }

    void destroyCallable() noexcept override {
        callable_.reset();
        source_ = nullptr;
    }

    struct Nothing {};
    struct ReturnedFuture {
        Link link;
        bool wasCalled = false;
    };

    const std::shared_ptr<Lifeline> executor_;
    std::optional<F> callable_;
    Link toSource_;
    Ended source_;
    [[no_unique_address]] std::conditional_t<composes, ReturnedFuture, Nothing> returned_;
};

// A null executor stands for the thread that ends the source.
template <template <class, class> class Trigger, class S, class F>
auto continueWith(const Ref<FutureResult<S>>& source, Executor* executor, F&& callable) {
    using Callable = std::decay_t<F>;
    static_assert(std::is_constructible_v<Callable, F>,
                  "tpe: this continuation cannot be copied; pass it with std::move");
    if constexpr (Trigger<S, Callable>::fits()) {
        using Dependent = Continuation<Trigger, S, Callable>;
        auto dependent = makeRef<Dependent>(executor != nullptr ? lifelineOf(*executor) : nullptr,
                                            std::forward<F>(callable));
        return Dependent::follow(std::move(dependent), *source);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
