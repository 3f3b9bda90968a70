#include "properties/conformance/stepping/stepped_case.hpp"

#include <chrono>

#include "impl/engine/explore.hpp"
#include "properties/conformance/stepping/adapter.hpp"
#include "properties/pool/refinement/checked_run.hpp"
#include "properties/pool/refinement/replay.hpp"
#include "properties/pool/refinement/trace.hpp"
#include "properties/report/stop.hpp"

namespace tpe::stepping {
namespace {

using conformance::Verdict;
using refinement::Stepping;

// A port that takes far more steps than Java gets fewer schedules, unless they were asked for.
constexpr std::size_t mostStepsPerSchedule = 250;

refinement::Setup setupOf(const conformance::Case& testCase, Adapter& adapter, bool literal) {
    refinement::Setup setup{.scenario = *testCase.scenario,
                            .semantics = adapter.semantics(),
                            .closeAtRest = true,
                            .stepping = literal ? Stepping::literal : Stepping::properties,
                            .port = &adapter,
                            .readsGaugesMeanwhile = testCase.watch.contains("gauges")};
    if (adapter.hello().habits.fixedSize) {
        model::PoolSettings& pool = setup.scenario.pool;
        pool.core = pool.max = static_cast<int>(conformance::fixedSizeFor(pool.core, pool.max));
    }
    return setup;
}

// What the runs of one case have shown.
struct Findings {
    std::optional<refinement::Violation> violation{};
    engine::Schedule schedule{};
    std::optional<model::KnownFault> javaFault{};
    std::string limitReached{};
    std::size_t steps = 0;

    // A gauge that is always off must not hide a race.
    [[nodiscard]] bool areEnough() const {
        return violation && violation->name != judging::gaugesAgree.name;
    }

    void add(const refinement::Result& run) {
        steps += run.schedule.size();
        limitReached = run.limitReached.empty() ? limitReached : run.limitReached;
        for (const refinement::Violation& each : run.violations) {
            if (each.javaFault) {
                // No pool can run a task without a thread, so that one is not worth a word.
                javaFault = each.faultId() == "R5" ? javaFault : each.javaFault;
            } else if (!violation || (!areEnough() && each.name != violation->name)) {
                violation = each;
                schedule = run.schedule;
            }
        }
    }
};

trace::Counterexample shortestRunOf(const Findings& findings, const refinement::Setup& setup) {
    const refinement::SharedSubject subject = subjectOf(setup);
    const refinement::Violation& violation = *findings.violation;
    const refinement::Result replayed = refinement::replay(
        *subject, shrinkSchedule(*subject, findings.schedule, violation,
                                 [] { return reports::stopRequested().load(); }));
    if (!replayed.repeats(violation)) {
        throw refinement::PortFailure(std::string(refinement::portIsNotDeterministic));
    }
    trace::Counterexample shown = counterexampleOf(replayed, violation.name);
    shown.program = {"The scenario", toJson(setup.scenario)};
    shown.printsProgram = true;
    shown.introduction = "A run that shows it:";
    return shown;
}

void searchSetup(const refinement::Setup& setup, const SearchOptions& options,
                 conformance::Result& result) {
    const model::Model model(setup.scenario, setup.semantics);
    const auto schedules =
        static_cast<std::size_t>(options.schedules.value_or(result.testCase.schedules));
    Findings findings;
    const engine::Exploration exploration = engine::explore(
        [&] { return startRun(setup, model); },
        {.method = engine::Method::sample,
         .sampling = engine::Sampling::mostlyPos,
         .schedules = schedules,
         .seed = options.seed},
        {.inspect =
             [&](engine::Run& run) {
                 findings.add(static_cast<refinement::CheckedRun&>(run).result());
             },
         .goesOn =
             [&] {
                 return !findings.areEnough() && findings.limitReached.empty() &&
                        (options.schedules || findings.steps < schedules * mostStepsPerSchedule);
             }});
    result.schedules = static_cast<int>(exploration.schedules);
    if (exploration.ending == engine::Ending::notDeterministic) {
        throw refinement::PortFailure(std::string(refinement::portIsNotDeterministic));
    }
    if (findings.violation) {
        result.race = shortestRunOf(findings, setup);
        result.verdict = Verdict::differs;
        result.cause = "some schedule violates " + findings.violation->name;
    } else if (!findings.limitReached.empty()) {
        throw refinement::PortFailure("the search met " + findings.limitReached, /*isHung=*/true);
    } else if (findings.javaFault) {
        result.semantics = nameOf(model::Semantics::jdk);
        result.testCase.fault =
            std::string(findings.javaFault->id) + ' ' + std::string(findings.javaFault->name);
    }
}

}  // namespace

CaseSearcher::CaseSearcher(conformance::SessionOptions session, const SearchOptions& options)
    : session_(std::move(session)), options_(options) {}

CaseSearcher::~CaseSearcher() = default;

conformance::Result CaseSearcher::search(const conformance::Case& testCase) {
    const auto start = std::chrono::steady_clock::now();
    conformance::Result result{testCase};
    try {
        if (!adapter_) {
            adapter_ = std::make_unique<Adapter>(session_, "", std::vector<std::string>());
        }
        const refinement::Setup setup = setupOf(testCase, *adapter_, options_.literal);
        if (const std::vector<std::string> lacks = adapter_->lacks(setup); !lacks.empty()) {
            result.verdict = Verdict::unsupported;
            result.missing = {lacks.begin(), lacks.end()};
            return result;
        }
        result.followsHabits = setup.scenario != *testCase.scenario;
        searchSetup(setup, options_, result);
    } catch (const refinement::PortFailure& failure) {
        result.verdict = failure.hung ? Verdict::hung : Verdict::crashed;
        result.cause = failure.what();
    }
    result.attempts = 1;
    result.failures = isFailure(result.verdict) ? 1 : 0;
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

}  // namespace tpe::stepping
