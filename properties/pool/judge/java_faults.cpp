#include "properties/pool/judge/java_faults.hpp"

namespace tpe::judging {
namespace {

using model::CallKind;
using model::Property;

template <class Predicate>
bool overlapsACall(const History& history, CallKind kind, const Predicate& matches) {
    return std::ranges::any_of(history.calls(), [&](const History::Call& first) {
        return first.kind == kind &&
               std::ranges::any_of(history.calls(), [&](const History::Call& second) {
                   return matches(second) && second.overlaps(first);
               });
    });
}

bool settersOverlap(const History& history) {
    return overlapsACall(history, CallKind::setCorePoolSize, [](const History::Call& call) {
        return call.kind == CallKind::setMaximumPoolSize;
    });
}

bool aSubmitterBackedOut(const History& history) {
    return overlapsACall(history, CallKind::shutdown, [&](const History::Call& call) {
        return call.kind == CallKind::execute && history.task(call.task).wasRefused;
    });
}

bool displacedAfterShutdown(const History& history) {
    return std::ranges::any_of(history.tasks(), [&](const History::Task& task) {
        return task.wasDisplaced && task.settled > history.shutdownBegan();
    });
}

}  // namespace

std::optional<model::KnownFault> javaFaultBehind(std::string_view violation,
                                                 const History& history) {
    const auto faultIf = [](bool isShown, std::string_view id) {
        return isShown ? std::optional(model::knownFault(id)) : std::nullopt;
    };
    if (violation == nameOf(Property::coreAtMostMax)) {
        return faultIf(settersOverlap(history), "R3");
    }
    if (violation == nameOf(Property::noLostTask) && history.counts().thrownByTerminated > 0) {
        return faultIf(history.firstBegin(CallKind::shutdownNow) != History::never, "R12");
    }
    const bool hangs = violation == nameOf(Property::noLostTask) ||
                       violation == nameOf(Property::shutdownTerminates);
    if (!hangs || history.hasTerminated() ||
        history.firstBegin(CallKind::shutdownNow) != History::never) {
        return std::nullopt;
    }
    if (history.tasksOwedAFate() == 0) {
        return faultIf(displacedAfterShutdown(history) && history.liveThreads() > 0, "R2");
    }
    if (history.liveThreads() > 0) {
        return std::nullopt;
    }
    if (history.counts().threadFailures > 0) {
        return model::knownFault("R5");
    }
    return aSubmitterBackedOut(history) ? model::knownFault("R1")
                                        : faultIf(history.sizes().isHuge(), "R6");
}

}  // namespace tpe::judging
