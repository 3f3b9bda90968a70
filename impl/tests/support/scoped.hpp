#pragma once

#include <utility>

#include "tpe/thread.hpp"

namespace tpe::testing {

// An executor that stops its tasks before it waits for them, so that an assertion which fails while
// a task is held at a gate cannot hang the destructor.
//
//     Scoped<ThreadPoolExecutor> pool(1, 1, 0s, queue);
//     Scoped fixed(Executors::newFixedThreadPool(2));
template <class Service>
class Scoped : public Service {
public:
    using Service::Service;
    explicit Scoped(Service service) : Service(std::move(service)) {}

    ~Scoped() override {
        Thread::interrupted();
        Service::shutdownNow();
    }
};

}  // namespace tpe::testing
