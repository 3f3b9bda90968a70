#pragma once

#include <exception>
#include <memory>
#include <stdexcept>
#include <string>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

class RejectedExecutionException : public std::runtime_error {
public:
    explicit RejectedExecutionException(const std::string& message = "the task was rejected")
        : runtime_error(message) {}
};

namespace detail {

// Only libstdc++ needs no memory for an empty message, but no library needs any for a copy.
#ifdef __GLIBCXX__
inline constexpr const char* noMessage = "";
#else
inline const std::runtime_error& noMessage = *new std::runtime_error("");
#endif

}  // namespace detail

class InterruptedException : public std::runtime_error {
public:
    // Needs no memory: the flag is already cleared, and a failure here would lose the interrupt.
    explicit InterruptedException() noexcept : runtime_error(detail::noMessage) {}
    explicit InterruptedException(const std::string& message) : runtime_error(message) {}

    [[nodiscard]] const char* what() const noexcept override {
        return *runtime_error::what() != '\0' ? runtime_error::what()
                                              : "the thread was interrupted";
    }
};

class CancellationException : public std::runtime_error {
public:
    explicit CancellationException(const std::string& message = "the task was cancelled")
        : runtime_error(message) {}
};

class TimeoutException : public std::runtime_error {
public:
    explicit TimeoutException(const std::string& message = "the wait timed out")
        : runtime_error(message) {}
};

// A task threw. what() is the cause's message.
class ExecutionException : public std::runtime_error {
public:
    explicit ExecutionException(std::exception_ptr cause);

    [[nodiscard]] std::exception_ptr getCause() const noexcept { return *cause_; }

private:
    // Copies share the cause through a count that ThreadSanitizer can see. exception_ptr's own
    // count is inside the C++ runtime, where it cannot, and it would report a race that is none.
    std::shared_ptr<const std::exception_ptr> cause_;
};

// The object is in no state for this call.
class IllegalStateException : public std::logic_error {
public:
    using logic_error::logic_error;
};

class IllegalThreadStateException : public IllegalStateException {
public:
    using IllegalStateException::IllegalStateException;
};

class NoSuchElementException : public std::out_of_range {
public:
    using out_of_range::out_of_range;
};

namespace detail {

std::string messageOf(const std::exception_ptr& failure);

// Both throw std::invalid_argument, naming the argument.
[[noreturn]] void throwEmptyArgument(const char* name);
[[noreturn]] void throwBadArgument(const char* name, const std::string& value,
                                   const std::string& requirement);

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
