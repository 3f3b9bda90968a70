// AddressSanitizer sees the end of a future, even in a library that was built without it.

#include <sanitizer/asan_interface.h>

#include <cstdio>

#include "tpe/future_task.hpp"

int main() {
    const int* capture = nullptr;
    tpe::FutureTask<void>([&capture, number = 1] { capture = &number; }).run();
    std::puts(__asan_address_is_poisoned(capture) != 0 ? "poisoned" : "still readable");
}
