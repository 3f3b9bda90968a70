#include <blockingconcurrentqueue.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <boost/asio/packaged_task.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "stress/bench/contender.hpp"
#include "stress/bench/measure.hpp"

namespace tpe::bench {
namespace {

using Function = std::function<void()>;

class MutexQueue {
public:
    void enqueue(Function task) {
        {
            const std::lock_guard locked(mutex_);
            tasks_.push_back(std::move(task));
        }
        added_.notify_one();
    }

    void wait_dequeue(Function& task) {
        std::unique_lock locked(mutex_);
        added_.wait(locked, [this] { return !tasks_.empty(); });
        task = std::move(tasks_.front());
        tasks_.pop_front();
    }

private:
    std::mutex mutex_;
    std::condition_variable added_;
    std::deque<Function> tasks_;
};

// An empty function tells a worker to leave.
template <class Queue>
class PoolOver {
public:
    explicit PoolOver(int workers) {
        for (int worker = 0; worker < workers; ++worker) {
            threads_.emplace_back([this] {
                for (Function task; queue_.wait_dequeue(task), task;) {
                    task();
                }
            });
        }
    }

    ~PoolOver() {
        for (std::size_t worker = 0; worker < threads_.size(); ++worker) {
            queue_.enqueue(Function());
        }
    }

    void execute(Function task) { queue_.enqueue(std::move(task)); }

private:
    Queue queue_;
    std::vector<std::jthread> threads_;
};

class AsioPool {
public:
    explicit AsioPool(int workers) : pool_(static_cast<std::size_t>(workers)) {}
    ~AsioPool() { pool_.join(); }

    template <class F>
    void execute(F task) {
        boost::asio::post(pool_, std::move(task));
    }

    template <class F>
    auto submit(F task) {
        return boost::asio::post(pool_, std::packaged_task<decltype(task())()>(std::move(task)));
    }

private:
    boost::asio::thread_pool pool_;
};

// Asio frees a cancelled wait by calling its handler with an error.
Sample asioTimers(const Job& job) {
    boost::asio::thread_pool pool(static_cast<std::size_t>(job.workers));
    std::deque<boost::asio::steady_timer> timers;
    const Tally tally;
    const Stopwatch stopwatch;
    for (std::int64_t timer = 0; timer < job.tasks; ++timer) {
        timers.emplace_back(pool, delayOf(timer)).async_wait([](boost::system::error_code) {
            Tally::count();
        });
    }
    for (; !timers.empty(); timers.pop_front()) {
        timers.front().cancel();
    }
    tally.await(job.tasks);
    return stopwatch.per(job.tasks);
}

std::optional<Sample> measureOnAsio(const Job& job) {
    return job.work == Work::timers ? asioTimers(job) : measureOn<AsioPool>(job);
}

class TbbPool {
public:
    // oneTBB counts the calling thread, which takes no part here.
    explicit TbbPool(int workers)
        : limit_(tbb::global_control::max_allowed_parallelism,
                 static_cast<std::size_t>(workers) + 1),
          arena_(workers, 0) {}

    template <class F>
    void execute(F task) {
        arena_.enqueue(std::move(task));
    }

private:
    tbb::global_control limit_;
    tbb::task_arena arena_;
};

// Its threads belong to the process, so an arena cannot be closed; and it bypasses malloc.
std::optional<Sample> measureOnTbb(const Job& job) {
    const bool comparable = job.work != Work::lifecycle && job.work != Work::backlog;
    return comparable ? measureOn<TbbPool>(job) : std::nullopt;
}

}  // namespace

Contender mutexContender() {
    return {"mutex", measureOn<PoolOver<MutexQueue>>};
}
Contender asioContender() {
    return {"Asio", measureOnAsio};
}
Contender tbbContender() {
    return {"oneTBB", measureOnTbb};
}
Contender moodycamelContender() {
    return {"moodycamel", measureOn<PoolOver<moodycamel::BlockingConcurrentQueue<Function>>>};
}

}  // namespace tpe::bench
