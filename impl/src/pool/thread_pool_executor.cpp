// The handle. The algorithm is in pool/.

#include "tpe/thread_pool_executor.hpp"

#include <utility>

#include "futures/lifeline.hpp"
#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/offer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace {

[[noreturn]] void throwMovedFrom() {
    throw IllegalStateException("the executor was moved from");
}

[[noreturn, gnu::noinline]] void refuseAsMovedFrom(const Task& task) {
    const detail::Offer<Task> offer(task, "task");
    throwMovedFrom();
}

}  // namespace

ThreadPoolExecutor::ThreadPoolExecutor(int corePoolSize, int maximumPoolSize,
                                       Duration keepAliveTime,
                                       std::shared_ptr<BlockingQueue<Task>> workQueue,
                                       PoolOptions options)
    : ThreadPoolExecutor(detail::platform::makeShared<detail::Pool>(
          corePoolSize, maximumPoolSize, keepAliveTime, std::move(workQueue), std::move(options))) {
}

ThreadPoolExecutor::ThreadPoolExecutor(std::shared_ptr<detail::Pool> pool)
    : pool_(std::move(pool)) {
    // The destructor needs this thread's record to wait, and could not report failing to make it.
    detail::ThreadRecord::current();
}

ThreadPoolExecutor::ThreadPoolExecutor(ThreadPoolExecutor&& other) noexcept
    : pool_(std::move(other.pool_)) {}

ThreadPoolExecutor& ThreadPoolExecutor::operator=(ThreadPoolExecutor&& other) noexcept {
    if (this != &other) {
        release();
        pool_ = std::move(other.pool_);
        detail::Lifeline::renew(*this);
    }
    return *this;
}

ThreadPoolExecutor::~ThreadPoolExecutor() {
    release();
}

void ThreadPoolExecutor::release() noexcept {
    if (!pool_) {
        return;
    }
    const detail::platform::CancelDeferred deferred;
    // Repair R11: nobody asked for shutdownNow(), and nobody could be told what it dropped.
    const detail::OnInterrupt onInterrupt =
        pool_->isRepaired() ? detail::OnInterrupt::keepWaiting : detail::OnInterrupt::shutdownNow;
    if (const std::exception_ptr failure = detail::failureOf([&] { pool_->close(onInterrupt); })) {
        pool_->handleUncaught(failure);
    }
    refuseContinuations();
}

detail::Pool& ThreadPoolExecutor::pool() const {
    if (!pool_) {
        throwMovedFrom();
    }
    return *pool_;
}

std::shared_ptr<detail::Pool> ThreadPoolExecutor::sharePool() const {
    return pool().shared_from_this();
}

detail::Pool& detail::poolOf(const ThreadPoolExecutor& executor) {
    return executor.pool();
}

void ThreadPoolExecutor::execute(Task task) {
    if (!pool_) {
        refuseAsMovedFrom(task);
    }
    pool_->execute(task, *this);
}

Task ThreadPoolExecutor::newTaskFor(Task&& task) {
    if (const TaskDecorator& decorate = pool().fields().options.newTaskFor) {
        return decorate(std::move(task));
    }
    return std::move(task);
}

void ThreadPoolExecutor::shutdown() {
    sharePool()->shutdown();
}
std::vector<Task> ThreadPoolExecutor::shutdownNow() {
    return sharePool()->shutdownNow();
}
bool ThreadPoolExecutor::awaitTermination(Duration timeout) {
    return sharePool()->awaitTermination(timeout);
}
void ThreadPoolExecutor::close() {
    sharePool()->close(detail::OnInterrupt::shutdownNow);
}
bool ThreadPoolExecutor::isShutdown() const {
    return pool().isShutdown();
}
bool ThreadPoolExecutor::isTerminating() const {
    return pool().isTerminating();
}
bool ThreadPoolExecutor::isTerminated() const {
    return pool().isTerminated();
}

void ThreadPoolExecutor::setCorePoolSize(int corePoolSize) {
    sharePool()->setCorePoolSize(corePoolSize);
}
int ThreadPoolExecutor::getCorePoolSize() const {
    return pool().fields().corePoolSize.load();
}
void ThreadPoolExecutor::setMaximumPoolSize(int maximumPoolSize) {
    sharePool()->setMaximumPoolSize(maximumPoolSize);
}
int ThreadPoolExecutor::getMaximumPoolSize() const {
    return pool().fields().maximumPoolSize.load();
}
void ThreadPoolExecutor::setKeepAliveTime(Duration keepAliveTime) {
    sharePool()->setKeepAliveTime(keepAliveTime);
}
std::chrono::nanoseconds ThreadPoolExecutor::getKeepAliveTime() const {
    return pool().fields().keepAliveTime.load();
}
void ThreadPoolExecutor::allowCoreThreadTimeOut(bool value) {
    sharePool()->allowCoreThreadTimeOut(value);
}
bool ThreadPoolExecutor::allowsCoreThreadTimeOut() const {
    return pool().fields().coreThreadsTimeOut.load();
}
void ThreadPoolExecutor::setThreadFactory(ThreadFactory threadFactory) {
    pool().setThreadFactory(std::move(threadFactory));
}
ThreadFactory ThreadPoolExecutor::getThreadFactory() const {
    return pool().getThreadFactory();
}
void ThreadPoolExecutor::setRejectedExecutionHandler(RejectedExecutionHandler handler) {
    pool().setRejectedExecutionHandler(std::move(handler));
}
RejectedExecutionHandler ThreadPoolExecutor::getRejectedExecutionHandler() const {
    return pool().getRejectedExecutionHandler();
}
Semantics ThreadPoolExecutor::getSemantics() const {
    return pool().fields().options.semantics;
}

bool ThreadPoolExecutor::prestartCoreThread() {
    return sharePool()->prestartCoreThread();
}
int ThreadPoolExecutor::prestartAllCoreThreads() {
    return sharePool()->prestartAllCoreThreads();
}

BlockingQueue<Task>& ThreadPoolExecutor::getQueue() const {
    return *pool().fields().workQueue;
}
bool ThreadPoolExecutor::remove(TaskId task) {
    return sharePool()->remove(task).has_value();
}
void ThreadPoolExecutor::purge() {
    sharePool()->purge();
}

int ThreadPoolExecutor::getPoolSize() const {
    return pool().getPoolSize();
}
int ThreadPoolExecutor::getActiveCount() const {
    return pool().getActiveCount();
}
int ThreadPoolExecutor::getLargestPoolSize() const {
    return pool().getLargestPoolSize();
}
std::int64_t ThreadPoolExecutor::getTaskCount() const {
    return pool().getTaskCount();
}
std::int64_t ThreadPoolExecutor::getCompletedTaskCount() const {
    return pool().getCompletedTaskCount();
}
std::string ThreadPoolExecutor::toString() const {
    return pool().toString();
}
PoolSnapshot ThreadPoolExecutor::snapshot() const {
    return pool().snapshot();
}

}  // namespace TPE_PLATFORM
}  // namespace tpe
