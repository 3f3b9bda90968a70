#include "properties/pool/refinement/field_monitor.hpp"

#include <algorithm>
#include <utility>

namespace tpe::refinement {

using detail::RunState;
using model::Property;

void FieldMonitor::judgeStep(judging::Judge& judge) {
    const auto require = [&](Property property, bool holds) {
        if (!holds) {
            judge.add({judging::checkOf(property), ""});
        }
    };
    const judging::History& history = judge.history();
    const int c = pool_.ctl.peek();
    const int count = detail::workerCountOf(c);
    const RunState previous = std::exchange(runState_, detail::runStateOf(c));
    largestMax_ = std::max(largestMax_, pool_.maximumPoolSize.peek());

    const auto expected = std::ssize(pool_.workers) + workers_.reserved() - workers_.leaving();
    require(Property::workerCountMatches, count == expected && count <= largestMax_);
    require(Property::runStateMonotone, runState_ >= previous);
    require(Property::coreAtMostMax, pool_.corePoolSize.peek() <= pool_.maximumPoolSize.peek());

    const int hookRuns = history.counts().hookRuns;
    require(Property::terminalState, runState_ < RunState::tidying
                                         ? hookRuns == 0
                                         : count == 0 && history.counts().runningOnWorkers == 0 &&
                                               (runState_ == RunState::tidying || hookRuns > 0));

    const auto runsInterrupted = [&](const judging::History::Task& task) {
        return task.runner != model::none && history.thread(task.runner).isInterrupted;
    };
    require(Property::interruptsOnlyIdle,
            runState_ >= RunState::stop || std::ranges::none_of(history.tasks(), runsInterrupted));
}

judging::Gauges FieldMonitor::gauges() const {
    const int c = pool_.ctl.peek();
    return {.poolSize = detail::workerCountOf(c),
            .corePoolSize = pool_.corePoolSize.peek(),
            .maximumPoolSize = pool_.maximumPoolSize.peek(),
            .allowsCoreThreadTimeOut = pool_.coreThreadsTimeOut.peek(),
            .hasNoKeepAlive = pool_.keepAliveTime.peek().count() == 0,
            .isShutdown = !detail::isRunning(c),
            .isTerminated = detail::runStateAtLeast(c, RunState::terminated)};
}

}  // namespace tpe::refinement
