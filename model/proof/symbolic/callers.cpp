// The twin of model/pool/callers.cpp. The proof leaves open who waits for whom, so each question
// may have either answer, and a task's calls are those of one more client.

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

bool eitherAnswer(const char* question) {
    return Bool(proof::chosenAnswer(question));
}

}  // namespace

void finish(StepBuilder& step) {
    if (step.slot >= 0) {
        step.freeSlot(step.slot);
        return;
    }
    Bool& returned = step.state.shutdownNowReturned;
    returned = select<bool>(step.call().kind == CallKind::shutdownNow, true, returned);
    step.self = {};
}

bool hasDeputy(const StepBuilder& /*step*/) {
    return eitherAnswer("hasDeputy");
}

bool runsOnAWorker(const StepBuilder& /*step*/) {
    return eitherAnswer("runsOnAWorker");
}

bool ownThreadsHaveEnded(const StepBuilder& /*step*/) {
    return eitherAnswer("ownThreadsHaveEnded");
}

bool takeInterrupt(StepBuilder& /*step*/) {
    return eitherAnswer("interrupt");
}

bool isSignalled(const StepBuilder& /*step*/) {
    return eitherAnswer("signal");
}

bool takeSignal(StepBuilder& step) {
    return isSignalled(step);
}

bool holdsDrained(const StepBuilder& /*step*/) {
    return eitherAnswer("holdsDrained");
}

// These write only what the questions above read.
void beginCallsOfTask(StepBuilder& /*step*/) {}
void lendThread(StepBuilder& /*step*/, Int /*worker*/) {}
void interruptIfInClose(StepBuilder& /*step*/) {}
void signalIfAThreadIsInClose(StepBuilder& /*step*/) {}
void holdDrained(StepBuilder& /*step*/) {}
void loseDrained(StepBuilder& /*step*/) {}

}  // namespace tpe::model::detail
