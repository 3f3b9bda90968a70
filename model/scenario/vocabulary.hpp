#pragma once

#include <array>
#include <string_view>

#include "model/scenario/scenario.hpp"

// The words of a scenario file, each list in the order of its enum.
namespace tpe::model::detail {

inline constexpr auto semanticsNames = std::to_array<std::string_view>({"jdk", "repaired"});
inline constexpr auto queueNames = std::to_array<std::string_view>({"unbounded", "handoff"});
inline constexpr auto policyNames =
    std::to_array<std::string_view>({"abort", "callerRuns", "discard", "discardOldest"});
inline constexpr auto behaviourNames =
    std::to_array<std::string_view>({"returns", "throws", "blocks", "cancelled"});
inline constexpr auto callNames = std::to_array<std::string_view>(
    {"execute", "remove", "shutdown", "shutdownNow", "awaitTermination", "setCorePoolSize",
     "setMaximumPoolSize", "allowCoreThreadTimeOut", "prestartCoreThread", "setKeepAliveTime",
     "purge", "close", "destroy", "interrupt"});

struct FaultName {
    std::string_view name;
    int Faults::*count;
};

inline constexpr auto faultNames = std::to_array<FaultName>({
    {"threadFactory", &Faults::threadFactory},
    {"threadStart", &Faults::threadStart},
    {"beforeExecute", &Faults::beforeExecute},
    {"afterExecute", &Faults::afterExecute},
    {"terminated", &Faults::terminated},
});

}  // namespace tpe::model::detail
