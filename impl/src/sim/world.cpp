#include "sim/world.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "sim/sanitizer.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/exceptions.hpp"

namespace tpe::inline on_sim::detail {
namespace {

using platform::expire;
using platform::optionIf;
using platform::Options;

constinit thread_local World* currentWorld = nullptr;

}  // namespace

World::World() {
    if (currentWorld != nullptr) {
        throw std::logic_error("a simulation cannot run inside another");
    }
    currentWorld = this;
    // An abandoned run leaks on purpose, and it is not known yet whether this will be one.
    tellSanitizer(__lsan_disable);
}

World::~World() {
    for (const int thread : liveThreads_) {
        // Destructors would act for a thread that is stuck, on objects that may be half changed.
        at(thread).fiber.reset();
        static_cast<void>(threads_[static_cast<std::size_t>(thread)].release());
    }
    tellSanitizer(__lsan_enable);
    currentWorld = nullptr;
}

World* World::current() {
    return currentWorld;
}

int World::spawn(std::function<void()> body, std::shared_ptr<void> data) {
    auto thread = std::make_unique<SimulatedThread>();
    thread->body = std::move(body);
    thread->data = std::move(data);
    thread->fiber.emplace(runThread, this);
    threads_.push_back(std::move(thread));
    liveThreads_.push_back(threadCount() - 1);
    return liveThreads_.back();
}

void World::runThread(void* world) {
    World& self = *static_cast<World*>(world);
    SimulatedThread& thread = self.at(self.running_);
    if (const std::exception_ptr failure = failureOf(thread.body)) {
        self.abandon("uncaught exception: " + messageOf(failure));
    }
    thread.body = nullptr;
    // The data stays reachable while it is being destroyed, as on the native platform.
    const std::shared_ptr<void> unowned(std::shared_ptr<void>(), thread.data.get());
    std::exchange(thread.data, unowned).reset();
}

Options World::optionsOf(int thread) const {
    const platform::Request& request = pending(thread);
    return request.options != nullptr ? request.options(request.context) : optionIf(true);
}

bool World::allows(Move move) const {
    return move.thread >= 0 && move.thread < threadCount() && !hasEnded(move.thread) &&
           move.option >= 0 && move.option <= expire &&
           (optionsOf(move.thread) & optionIf(true, move.option)) != 0;
}

void World::listMoves(sim::Timeouts timeouts, std::vector<Move>& moves) const {
    moves.clear();
    int earliest = platform::noThread;
    for (const int thread : liveThreads_) {
        Options options = optionsOf(thread);
        if (timeouts != sim::Timeouts::anyTime && (options & optionIf(true, expire)) != 0) {
            options &= ~optionIf(true, expire);
            if (earliest == platform::noThread ||
                pending(thread).deadline < pending(earliest).deadline) {
                earliest = thread;
            }
        }
        for (; options != 0; options &= options - 1) {
            moves.push_back({thread, std::countr_zero(options)});
        }
    }
    if (moves.empty() && timeouts == sim::Timeouts::whenIdle && earliest != platform::noThread) {
        moves.push_back({earliest, expire});
    }
}

const Event& World::make(Move move) {
    SimulatedThread& thread = at(move.thread);
    event_ = {.move = move, .request = thread.request};
    if (move.option == expire) {
        time_ = std::max(time_, thread.request.deadline);
    }
    running_ = move.thread;
    thread.fiber->resume();
    running_ = platform::outsideThread;
    if (thread.fiber->hasEnded()) {
        thread.ended = true;
        thread.fiber.reset();
        std::erase(liveThreads_, move.thread);
    }
    return event_;
}

int World::await(const platform::Request& request) {
    SimulatedThread& thread = at(running_);
    thread.request = request;
    thread.fiber->suspend();
    return event_.move.option;
}

void World::report(std::int64_t value, bool succeeded) {
    event_.value = value;
    event_.succeeded = succeeded;
}

void World::abandon(std::string failure) {
    failure_ = std::move(failure);
    at(running_).fiber->suspend();
    std::abort();
}

}  // namespace tpe::inline on_sim::detail
