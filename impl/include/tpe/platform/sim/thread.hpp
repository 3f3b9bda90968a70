#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "tpe/platform/sim/shared_object.hpp"
#include "tpe/platform/thread_attributes.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail::platform {

// Virtual time. It moves only when a timed wait expires.
std::chrono::nanoseconds now(Site site = Site::current());

// The instant at which a time-out ends: never, under Timeouts::never.
std::chrono::nanoseconds endOfTimeOut(std::chrono::nanoseconds instant);

// True outside a check, where any thread that a check left behind will never run again.
bool areThreadsGone();

struct Wakeup {
    void deliver() const {}
};

class Parker : private SharedObject {
public:
    using SharedObject::SharedObject;

    void parkUntil(std::chrono::nanoseconds deadline, const char* awaited, Site site) {
        const Unwatched unwatched;
        waitUntil(request(Operation::park, site, awaited), deadline, [this] { return permit_; });
        permit_ = false;
    }

    [[nodiscard]] Wakeup grantPermit(Site site = Site::current()) {
        unpark(site);
        return {};
    }

    void unpark(Site site = Site::current()) {
        const Unwatched unwatched;
        reach(request(Operation::unpark, site));
        report(std::exchange(permit_, true) ? 1 : 0);
    }

private:
    bool permit_ = false;
};

// A failure of the run: under test, an exception that nobody handles is a finding.
void reportUncaught(const char* thread, const char* message);

// A fiber. Throws std::logic_error if it is started outside a simulation.
class OsThread {
public:
    void start(std::function<void()> body, std::shared_ptr<void> data, Site site = Site::current(),
               Primitive primitive = Primitive::library);
    // Every fiber has the same stack, and the search stands in for the system's scheduler.
    void start(std::function<void()> body, std::shared_ptr<void> data,
               const ThreadAttributes& /*attributes*/, Site site = Site::current()) {
        start(std::move(body), std::move(data), site);
    }
    void join(Site site = Site::current(), Primitive primitive = Primitive::library);

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool isCurrent() const;

    static void nameCurrent(const std::string& name);
    static void* currentData();
    static void setCurrentData(std::shared_ptr<void> data);
    static const void*& currentSlot();

private:
    int number_ = noThread;
    std::uint32_t run_ = 0;
};

}  // namespace detail::platform
}  // namespace on_sim
}  // namespace tpe
