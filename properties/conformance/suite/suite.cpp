#include "properties/conformance/suite/suite.hpp"

#include <mutex>
#include <thread>

#include "properties/conformance/generated/sequences.hpp"

namespace tpe::conformance {
namespace {

class Run {
public:
    Run(const std::vector<Case>& cases, const SuiteOptions& options)
        : cases_(cases), options_(options) {}

    void work(Examiner& examiner) {
        try {
            for (std::size_t index = next_++; index < cases_.size(); index = next_++) {
                Result result = shrink(examiner.examine(cases_[index], options_.repeat), examiner);
                const std::lock_guard lock(mutex_);
                if (!options_.onResult(result)) {
                    next_ = cases_.size();
                }
                results_.emplace(index, std::move(result));
            }
        } catch (const Stopped&) {
            next_ = cases_.size();
        } catch (...) {
            next_ = cases_.size();
            const std::lock_guard lock(mutex_);
            error_ = std::current_exception();
        }
    }

    std::vector<Result> finish() {
        if (error_) {
            std::rethrow_exception(error_);
        }
        std::vector<Result> results;
        results.reserve(results_.size());
        for (auto& [index, result] : results_) {
            results.push_back(std::move(result));
        }
        return results;
    }

private:
    const std::vector<Case>& cases_;
    const SuiteOptions& options_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
    std::map<std::size_t, Result> results_;
    std::exception_ptr error_;
};

}  // namespace

std::vector<Result> runSuite(const std::vector<Case>& cases, Examiner& first,
                             const SessionOptions& session, const SuiteOptions& options) {
    Run run(cases, options);
    std::vector<std::jthread> others;
    for (int job = 1; job < options.jobs && job < std::ssize(cases); ++job) {
        others.emplace_back([&] {
            Examiner examiner(session);
            run.work(examiner);
        });
    }
    run.work(first);
    others.clear();
    return run.finish();
}

}  // namespace tpe::conformance
