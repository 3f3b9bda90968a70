#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "model/timers/scenario.hpp"

// The words of a scheduler's scenario.
namespace tpe::model::timers {

// In the order of the enum.
inline constexpr auto policyNames =
    std::to_array<std::string_view>({"continueExistingPeriodicTasksAfterShutdown",
                                     "executeExistingDelayedTasksAfterShutdown", "removeOnCancel"});

struct CallForm {
    std::string_view name;
    CallKind kind;
    Repeat repeat{};
    Policy policy{};
};

inline constexpr auto callForms = std::to_array<CallForm>({
    {"schedule", CallKind::schedule, Repeat::never},
    {"scheduleAtFixedRate", CallKind::schedule, Repeat::atFixedRate},
    {"scheduleWithFixedDelay", CallKind::schedule, Repeat::withFixedDelay},
    {"cancel", CallKind::cancel},
    {"purge", CallKind::purge},
    {"shutdown", CallKind::shutdown},
    {"shutdownNow", CallKind::shutdownNow},
    {"setCorePoolSize", CallKind::setCorePoolSize},
    {"allowCoreThreadTimeOut", CallKind::allowCoreThreadTimeOut},
    {"prestartCoreThread", CallKind::prestartCoreThread},
    {.name = "setContinueExistingPeriodicTasksAfterShutdownPolicy",
     .kind = CallKind::setPolicy,
     .policy = Policy::continuePeriodic},
    {.name = "setExecuteExistingDelayedTasksAfterShutdownPolicy",
     .kind = CallKind::setPolicy,
     .policy = Policy::executeDelayed},
    {.name = "setRemoveOnCancelPolicy",
     .kind = CallKind::setPolicy,
     .policy = Policy::removeOnCancel},
});

inline constexpr auto callNames = [] {
    std::array<std::string_view, callForms.size()> names;
    std::ranges::transform(callForms, names.begin(), &CallForm::name);
    return names;
}();

}  // namespace tpe::model::timers
