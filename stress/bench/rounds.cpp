#include "stress/bench/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "stress/bench/conditions.hpp"

namespace tpe::bench {
namespace {

constexpr double timeBoxNanos = 125e6;

// One contender's part in a row.
class Entry {
public:
    Entry(const Contender& contender, const Workload& workload, double scale)
        : contender_(&contender),
          job_(workload.job),
          mostTasks_(static_cast<double>(job_.tasks) * scale),
          isTimeBoxed_(workload.rounds == Rounds::timeBoxed) {
        if (isTimeBoxed_) {
            setTasks(mostTasks_ / 50);
            warmUp();
        } else {
            setTasks(mostTasks_);
        }
    }

    void warmUp() {
        const std::optional<Sample> sample = measure();
        if (sample && isTimeBoxed_) {
            setTasks(std::clamp(timeBoxNanos / sample->wallNanos, mostTasks_ / 100, mostTasks_));
        }
    }

    [[nodiscard]] std::optional<Sample> measure() const { return contender_->measure(job_); }

private:
    void setTasks(double tasks) {
        job_.tasks = std::max<std::int64_t>(job_.producers, std::llround(tasks));
    }

    const Contender* contender_;
    Job job_;
    double mostTasks_;
    bool isTimeBoxed_;
};

Effort effortFor(const Workload& workload, const Effort& effort) {
    switch (workload.rounds) {
        case Rounds::one:
            return {1, 0, effort.scale};
        case Rounds::few:
            return {(effort.rounds + 2) / 3, (effort.warmUps + 2) / 3, effort.scale};
        case Rounds::many:
            return {effort.rounds * 5, effort.warmUps * 5, effort.scale};
        default:
            return effort;
    }
}

Row takeTurns(const Workload& workload, const std::vector<Contender>& contenders,
              const Effort& effort) {
    std::vector<Entry> entries;
    entries.reserve(contenders.size());
    for (const Contender& contender : contenders) {
        entries.emplace_back(contender, workload, effort.scale);
    }
    for (int round = 0; round < effort.warmUps; ++round) {
        std::ranges::for_each(entries, &Entry::warmUp);
    }
    Row row{&workload, std::vector<std::vector<Sample>>(entries.size())};
    for (std::size_t round = 0; std::cmp_less(round, effort.rounds); ++round) {
        // Each round starts with another contender, unless two are to alternate.
        const std::size_t first = workload.job.work == Work::newPool ? 0 : round;
        for (std::size_t place = 0; place < entries.size(); ++place) {
            const std::size_t index = (first + place) % entries.size();
            if (const std::optional<Sample> sample = entries[index].measure()) {
                row.samples[index].push_back(*sample);
            }
        }
    }
    return row;
}

}  // namespace

Row measureRow(const Workload& workload, const std::vector<Contender>& contenders,
               const Effort& effort, const std::vector<Row>& earlier) {
    for (const Row& row : earlier) {
        if (row.workload->job == workload.job && row.workload->condition == workload.condition) {
            return {&workload, row.samples};
        }
    }
    std::optional<OnOneCore> pinned;
    std::optional<BusyProcess> neighbour;
    if (workload.condition == Condition::oneCore) {
        pinned.emplace();
    } else if (workload.condition == Condition::busyCore) {
        neighbour.emplace();
    }
    return takeTurns(workload, contenders, effortFor(workload, effort));
}

}  // namespace tpe::bench
