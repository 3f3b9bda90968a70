// The seam's operations, on the current World.

#include <bit>
#include <exception>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "impl/sim/describe.hpp"
#include "impl/sim/recorder.hpp"
#include "impl/sim/world.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail::platform {
namespace {

World& requireRunningWorld() {
    World* const world = World::running();
    if (world == nullptr) {
        throw std::logic_error("under tpe::sim, threads exist only inside tpe::sim::check");
    }
    return *world;
}

std::shared_ptr<void>& threadData() {
    if (World* const world = World::running()) {
        return world->locals().data;
    }
    // The destructor of a static object may ask again, after the thread's end.
    static thread_local struct Outside {
        ~Outside() { data.reset(); }

        std::shared_ptr<void> data;
    } outside;
    return outside.data;
}

[[noreturn]] void failRun(engine::Failure failure) {
    if (World* const world = World::running()) {
        world->abandon(std::move(failure));
    }
    throw std::logic_error(failure.message);
}

// That is how a task gives way to shutdownNow().
bool isInterruption(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const InterruptedException&) {
        return true;
    } catch (...) {
        return false;
    }
}

}  // namespace

constinit thread_local bool isWatched = false;

Unscheduled::Unscheduled(bool isLasting) noexcept : isLasting_(isLasting) {
    if (World* const world = World::running(); world != nullptr && world->watcher() != nullptr) {
        const Unwatched unwatched;
        ++world->locals().unscheduledScopes;
        world->locals().lastingScopes += isLasting_ ? 1 : 0;
    }
}

Unscheduled::~Unscheduled() {
    if (World* const world = World::running(); world != nullptr && world->watcher() != nullptr) {
        const Unwatched unwatched;
        --world->locals().unscheduledScopes;
        world->locals().lastingScopes -= isLasting_ ? 1 : 0;
    }
}

int reach(const Request& request) {
    if (World* const world = World::running()) {
        return world->await(request);
    }
    const Options options = request.options != nullptr ? request.options(request.context) : 1;
    if ((options & engine::ordinaryOptions) == 0) {
        throw std::logic_error("under tpe::sim, a thread can wait only inside tpe::sim::check");
    }
    return std::countr_zero(options);
}

void report(std::int64_t value, bool succeeded) {
    if (World* const world = World::running()) {
        Event& event = world->event();
        event.value = value;
        event.succeeded = succeeded;
        // A parker reports whether it had a permit already.
        const Operation operation = event.request.operation;
        event.foundClosed =
            operation == Operation::unpark
                ? value == 0
                : operation == Operation::tryLock && !succeeded && event.move.option != spurious;
    }
}

void reportRead(Value value, bool succeeded) {
    if (World* const world = World::running()) {
        Event& event = world->event();
        event.value = value.bits;
        event.format = value.format;
        event.succeeded = succeeded;
    }
}

void reportWrite(Value before, Value after, bool changed) {
    if (World* const world = World::running()) {
        Event& event = world->event();
        event.replaced = before.bits;
        event.value = after.bits;
        event.format = after.format;
        event.wrote = true;
        event.changedValue = changed;
    }
}

void reportChange() {
    if (World* const world = World::running()) {
        world->event().changedValue = true;
    }
}

void reportOrder(std::memory_order order) {
    if (World* const world = World::running(); world != nullptr && world->seesMemory()) {
        world->event().operation.order = order;
    }
}

void reportMisuse(const std::string& what, Site site) {
    const Unwatched unwatched;
    failRun({engine::FailureKind::misuse, codeOf(site),
             site.line() == 0 ? what : what + ", at " + describe(site)});
}

void reportUncaught(const char* thread, const char* message) {
    const Unwatched unwatched;
    failRun({engine::FailureKind::exception, 0,
             std::string("uncaught exception in thread ") + thread + ": " + message});
}

int currentThreadNumber() {
    const World* const world = World::running();
    return world != nullptr ? world->runningThread() : outsideThread;
}

bool areThreadsGone() {
    return World::current() == nullptr;
}

std::chrono::nanoseconds virtualTime() {
    const World* const world = World::current();
    return world != nullptr ? world->time() : std::chrono::nanoseconds::zero();
}

std::chrono::nanoseconds now(Site site) {
    const Unwatched unwatched;
    reach({.operation = Operation::readClock, .site = site, .objectNumber = clockObject});
    report(virtualTime().count());
    return virtualTime();
}

std::chrono::nanoseconds endOfTimeOut(std::chrono::nanoseconds instant) {
    const Unwatched unwatched;
    World* const world = World::running();
    if (world == nullptr) {
        return instant;
    }
    return world->locals().lastTimeOut = world->modes().hasNoTimeouts ? noDeadline : instant;
}

int SharedObject::numberInRun(Site site) const {
    const Unwatched unwatched;
    if (World* const world = World::running()) {
        return world->lifetimes().numberOf(*this, site);
    }
    Lifetimes::noteOutsideUse(*this);
    return noObject;
}

bool SharedObject::isKnownToThisRun() const {
    World* const world = World::current();
    return world != nullptr && world->lifetimes().knows(*this);
}

void SharedObject::endInRun() const {
    const Unwatched unwatched;
    if (World* const world = World::running()) {
        world->lifetimes().end(*this);
    }
}

void SharedObject::access(Operation operation, Site site) const {
    const Unwatched unwatched;
    const Request plain = request(operation, site);
    World* const world = World::running();
    if (world == nullptr) {
        return;
    }
    if (world->modes().hasFineGrain) {
        world->await(plain);
    } else if (Recorder* const recorder = world->recorder()) {
        world->settleEvent();
        recorder->noteAccess(world->runningThread(), plain);
    }
    world->lifetimes().access(*this, operation == Operation::write, site);
    if (operation == Operation::write) {
        reportChange();
    }
}

void SharedObject::noteAccessed(Value value) {
    const Unwatched unwatched;
    if (const World* const world = World::running(); world != nullptr && world->recorder()) {
        world->recorder()->noteValue(value);
    }
}

void SharedObject::beginAsWrite(Site site) const {
    const Unwatched unwatched;
    if (World* const world = World::running()) {
        world->lifetimes().access(*this, /*isWrite=*/true, site);
    }
}

void Mutex::endUnlocked() const {
    const Unwatched unwatched;
    // An exception on its way out is the better report.
    const bool isJudged = isKnownToThisRun() && std::uncaught_exceptions() == 0;
    end();
    if (isJudged && holder_ >= 0 && World::running() != nullptr) {
        reportMisuse("the mutex declared at " + describe(declared_) +
                         " is destroyed while thread " + std::to_string(holder_) + " holds it",
                     {});
    }
}

void UnreadFailure::raise(const std::exception_ptr& failure) noexcept {
    const Unwatched unwatched;
    World* const world = World::running();
    if (world == nullptr || isInterruption(failure)) {
        return;
    }
    run_ = world->lifetimes().serial();
    number_ = world->unreadFailures.empty() ? 0 : world->unreadFailures.rbegin()->first + 1;
    world->unreadFailures[number_] = messageOf(failure);
    if (Recorder* const recorder = world->recorder()) {
        world->settleEvent();
        recorder->noteThrow(world->runningThread(), messageOf(failure));
    }
}

void UnreadFailure::dismiss() const noexcept {
    const Unwatched unwatched;
    World* const world = World::current();
    if (world != nullptr && std::exchange(run_, 0) == world->lifetimes().serial()) {
        world->unreadFailures.erase(number_);
    }
}

void OsThread::start(std::function<void()> body, std::shared_ptr<void> data, Site site,
                     Primitive primitive) {
    const Unwatched unwatched;
    World& world = requireRunningWorld();
    const auto options = [&] {
        return optionIf(true) | optionIf(world.threadStartFaults > 0, fail);
    };
    const Request spawn{
        .operation = Operation::spawn, .object = this, .site = site, .primitive = primitive};
    if (reach(spawn, options) == fail) {
        --world.threadStartFaults;
        report(noThread, false);
        throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again),
                                "cannot start a thread");
    }
    run_ = world.lifetimes().serial();
    world.event().spawned = number_ = world.spawn(std::move(body), std::move(data));
    report(number_);
}

void OsThread::join(Site site, Primitive primitive) {
    const Unwatched unwatched;
    if (number_ == noThread || areThreadsGone()) {
        number_ = noThread;
        return;
    }
    World& world = requireRunningWorld();
    if (run_ != world.lifetimes().serial()) {
        world.lifetimes().refuseSurvivor();
    }
    const int peer = number_;
    reach({.operation = Operation::join,
           .object = this,
           .site = site,
           .peer = peer,
           .primitive = primitive},
          [&] { return optionIf(world.hasEnded(peer)); });
    if (number_ != peer) {
        reportMisuse("a thread is joined, detached or moved while another joins it", site);
    }
    number_ = noThread;
    report(peer);
    if (Watcher* const watcher = world.watcher()) {
        watcher->noteJoined(peer);
    }
}

bool OsThread::isCurrent() const {
    World* const world = World::running();
    return world != nullptr && run_ == world->lifetimes().serial() &&
           number_ == world->runningThread();
}

void OsThread::nameCurrent(const std::string& name) {
    const Unwatched unwatched;
    if (World* const world = World::running()) {
        world->locals().name = name;
    }
}

void* OsThread::currentData() {
    const Unwatched unwatched;
    return threadData().get();
}

void OsThread::setCurrentData(std::shared_ptr<void> data) {
    const Unwatched unwatched;
    threadData() = std::move(data);
}

const void*& OsThread::currentSlot() {
    const Unwatched unwatched;
    static constinit thread_local const void* outside = nullptr;
    World* const world = World::running();
    return world != nullptr ? world->locals().slot : outside;
}

}  // namespace detail::platform
}  // namespace on_sim
}  // namespace tpe
