#include "stress/tsan/oracle.hpp"

#include <span>

#include "stress/tsan/verdict.hpp"

namespace tpe::stress {
namespace {

thread_local int dropScopes = 0;

void auditFuture(const TaskRecord& record) {
    require(record.future.isDone(), "every future is done in the end");
    require(record.future.isCancelled() || !record.wasCancelled, "a cancelled future stays so");
    require(!record.future.isCancelled() || record.dropWasExpected || record.mayBeDropped,
            "no future is cancelled without a cause");
    record.checkFuture(Duration::zero());
}

}  // namespace

void TaskRecord::cancel(bool mayInterrupt) {
    if (future.valid() && future.cancel(mayInterrupt)) {
        require(!wasCancelled, "only one cancel succeeds");
        wasCancelled = mayBeDropped = true;
        mayBeInterrupted = mayInterrupt;
    }
}

void TaskRecord::checkFuture(Duration timeout) const {
    try {
        const int result = future.get(timeout);
        require(runs == 1 && result == output && behaviour != Behaviour::throws,
                "a future holds its task's result");
    } catch (const ExecutionException&) {
        require(runs == 1 && behaviour == Behaviour::throws,
                "a future fails only if its task threw");
    } catch (const CancellationException&) {
        require(future.isCancelled(), "get() and isCancelled() agree");
    } catch (const TimeoutException&) {
        require(timeout != Duration::max(), "an untimed get() does not time out");
    }
}

int Work::operator()() const {
    TaskRecord& record = *record_;
    require(!record.mustWaitUntilDue || Clock::now() >= record.due, "no timer fires early");
    ++record.runs;
    record.output = record.input + 1;
    record.sawInterrupt = Thread::currentThread().isInterrupted();
    if (record.behaviour == Behaviour::throws) {
        throw PlannedFailure();
    }
    if (record.behaviour == Behaviour::sleeps) {
        try {
            Thread::sleep(std::chrono::microseconds(record.input % 200));
        } catch (const InterruptedException&) {
            record.sawInterrupt = true;
        }
    }
    return record.output;
}

void Work::RecordEnding::operator()(TaskRecord* record) const {
    ++record->endings;
    record->dropWasExpected = dropScopes > 0;
    record->oracle->ended_.fetch_add(1, relaxed);
}

ExpectedDrops::ExpectedDrops() {
    ++dropScopes;
}

ExpectedDrops::~ExpectedDrops() {
    --dropScopes;
}

TaskRecord& Oracle::open(Random& random, Behaviour behaviour) {
    TaskRecord& record = records_.at(static_cast<std::size_t>(opened_.fetch_add(1, relaxed)));
    record.oracle = this;
    record.behaviour = behaviour;
    record.input = random.between(0, 1'000'000);
    record.due = Clock::now() + random.shortTime();
    return record;
}

int Oracle::audit() const {
    const int opened = opened_.load(relaxed);
    for (const TaskRecord& record : std::span(records_).first(static_cast<std::size_t>(opened))) {
        require(record.endings == 1, "every task is destroyed, and only once");
        const bool cameBack = record.wasRejected || record.wasTakenBack;
        require(record.runs <= (cameBack ? 0 : 1), "a task has at most one fate");
        const bool mayNotRun = record.wasTakenBack || record.dropWasExpected ||
                               record.mayBeDropped || record.isVetoedByHook;
        require(record.runs == 1 || mayNotRun, "no task is lost");
        require(record.runs == 0 || record.output == record.input + 1, "a task sees its input");
        require(
            !record.sawInterrupt || record.mayBeInterrupted || interruptsAreAllowed_.load(relaxed),
            "only shutdownNow and its own cancel interrupt a task");
        if (record.future.valid()) {
            auditFuture(record);
        }
    }
    return opened;
}

}  // namespace tpe::stress
