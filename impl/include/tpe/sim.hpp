#pragma once

// Runs code that uses this library under schedules that a test controls. Link tpe::sim.

#ifndef TPE_SIMULATED
#error "tpe/sim.hpp needs the simulated platform: link tpe::sim in place of tpe::tpe"
#endif

#include <cstdint>
#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>

#include "tpe/sim/options.hpp"
#include "tpe/tpe.hpp"

namespace tpe::sim {

class [[nodiscard]] Result {
public:
    Result(bool ok, std::uint64_t schedulesRun, std::string report, std::string schedule)
        : ok_(ok),
          schedulesRun_(schedulesRun),
          report_(std::move(report)),
          schedule_(std::move(schedule)) {}

    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] std::uint64_t schedulesRun() const { return schedulesRun_; }
    // What was tried, or what went wrong and how to repeat it.
    [[nodiscard]] const std::string& report() const { return report_; }
    // The failing schedule, for replay(). Empty if ok().
    [[nodiscard]] const std::string& schedule() const { return schedule_; }

private:
    bool ok_;
    std::uint64_t schedulesRun_;
    std::string report_;
    std::string schedule_;
};

// Runs `body` once per schedule, until one fails: by require(), by an exception that leaves the
// body, by threads that wait for ever, or by not ending. A failed run is abandoned where it stands,
// and its destructors do not run.
Result check(const std::function<void()>& body, const Options& options = {});

// Throws std::invalid_argument if `schedule` is no schedule string.
Result replay(std::string_view schedule, const std::function<void()>& body);

// Fails the run, from any of its threads, unless `condition` holds.
void require(bool condition, std::string_view claim = "",
             std::source_location where = std::source_location::current());

}  // namespace tpe::sim
