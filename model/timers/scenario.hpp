#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "model/pool/containers.hpp"
#include "model/scenario/scenario.hpp"

namespace tpe::model::timers {

inline constexpr int maxTimers = 8;
// Bounds the clock, a delay and a period, so that a time fits a byte.
inline constexpr int maxTicks = 100;

enum class Policy : std::uint8_t { continuePeriodic, executeDelayed, removeOnCancel };
inline constexpr int policyCount = 3;

struct Policies {
    Table<bool, policyCount> isOn{{false, true, false}};

    bool& operator[](Policy policy) { return isOn[static_cast<int>(policy)]; }
    bool operator[](Policy policy) const { return isOn[static_cast<int>(policy)]; }
    bool operator==(const Policies&) const = default;
};

enum class Repeat { never, atFixedRate, withFixedDelay };

struct TimerSpec {
    std::string name;
    Repeat repeat = Repeat::never;
    int delay = 0;
    int period = 0;
    bool throws = false;

    bool isPeriodic() const { return repeat != Repeat::never; }
    bool operator==(const TimerSpec&) const = default;
};

enum class CallKind {
    schedule,  // In any of its three forms.
    cancel,
    purge,
    setPolicy,
    shutdown,
    shutdownNow,
    setCorePoolSize,
    allowCoreThreadTimeOut,
    prestartCoreThread,
};

struct Call {
    CallKind kind = CallKind::shutdown;
    int timer = none;    // schedule, cancel: an index into Scenario::timers.
    Policy policy{};     // setPolicy.
    bool value = false;  // setPolicy, allowCoreThreadTimeOut.
    int size = 0;        // setCorePoolSize.

    bool operator==(const Call&) const = default;
};

// A scheduled pool, a clock, and the calls that client threads make. Each timer is scheduled once.
struct Scenario {
    std::string about;
    int core = 1;
    bool allowCoreThreadTimeOut = false;
    Policies policies;
    int ticks = 0;  // The clock starts at 0, and stops here.
    bool timeouts = true;
    std::vector<TimerSpec> timers;
    std::vector<std::vector<Call>> threads;
    // The properties known to be violated, by number.
    std::vector<std::size_t> expectedUnderJdk;
    std::vector<std::size_t> expectedUnderRepaired;

    bool operator==(const Scenario&) const = default;
};

// Throws BadInput.
Scenario scenarioFrom(const JsonValue& value);
// What scenarioFrom reads back.
nlohmann::json jsonOf(const Scenario& scenario);

// As in a file: "scheduleAtFixedRate A 0 1".
std::string toString(const Call& call, const Scenario& scenario);
// Java's field: "removeOnCancel".
std::string_view nameOf(Policy policy);

}  // namespace tpe::model::timers
