#pragma once

// The process, as the operating system sees it.

#include <pthread.h>

#include <cstdint>
#include <functional>
#include <string>

namespace tpe::testing {

// What any thread writes to stderr while `call` runs.
[[nodiscard]] std::string stderrOf(const std::function<void()>& call);

// The calling thread's name in top and gdb.
[[nodiscard]] std::string systemThreadName();

// Threads' stacks show here until they are joined.
[[nodiscard]] std::int64_t mappedBytes();

// While it lives, pthread_create fails: the default stack is larger than the address space.
class NoThreadCanStart {
public:
    NoThreadCanStart();
    NoThreadCanStart(const NoThreadCanStart&) = delete;
    NoThreadCanStart& operator=(const NoThreadCanStart&) = delete;
    ~NoThreadCanStart();

private:
    pthread_attr_t usual_{};
};

}  // namespace tpe::testing
