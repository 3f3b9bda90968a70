#include <boost/thread/executors/basic_thread_pool.hpp>
#include <boost/thread/future.hpp>

#include "stress/bench/contender.hpp"
#include "stress/bench/measure.hpp"

namespace tpe::bench {
namespace {

class BoostThreadPool {
public:
    explicit BoostThreadPool(int workers) : pool_(static_cast<unsigned>(workers)) {}

    template <class F>
    auto submit(F task) {
        return boost::async(pool_, std::move(task));
    }

    boost::future<int> incrementAfter(boost::future<int> source) {
        return source.then(pool_, [](boost::future<int> done) { return done.get() + 1; });
    }

private:
    boost::basic_thread_pool pool_;
};

// It is here for its futures: its pool is a queue under a mutex, which has a column already.
std::optional<Sample> measureOnBoostThread(const Job& job) {
    BoostThreadPool pool(job.workers);
    switch (job.work) {
        case Work::roundTrip:
            return roundTrip(pool, job);
        case Work::batch:
            return batch(pool, job);
        case Work::chain:
            return chain(pool, job);
        default:
            return std::nullopt;
    }
}

}  // namespace

Contender boostThreadContender() {
    return {"Boost.Thread", measureOnBoostThread};
}

}  // namespace tpe::bench
