#include "properties/pool/exploration/generate.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <bit>

#include "properties/pool/exploration/generated_case.hpp"
#include "properties/pool/exploration/sample.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe::exploration {
namespace {

using model::CallKind;
using model::TaskBehaviour;
using refinement::Segment;

constexpr int mostClients = 4;
constexpr int mostCalls = 4;
constexpr int largestSize = 4;
constexpr int mostSegments = 24;

rc::Gen<int> between(int least, int most) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

// Picks from a list in which values may repeat, and shrinks towards its start.
template <class T>
rc::Gen<T> oneOf(std::vector<T> values) {
    const int last = static_cast<int>(values.size()) - 1;
    return rc::gen::map(between(0, last), [values = std::move(values)](int index) -> T {
        return values[static_cast<std::size_t>(index)];
    });
}

template <class T>
rc::Gen<std::vector<T>> upTo(int count, rc::Gen<T> element) {
    return rc::gen::resize(count, rc::gen::container<std::vector<T>>(std::move(element)));
}

rc::Gen<model::PoolSettings> anyPool() {
    using model::Policy;
    using model::PoolSettings;
    using model::QueueKind;
    return rc::gen::build<PoolSettings>(
        rc::gen::set(&PoolSettings::core, oneOf<int>({0, 1, 1, 1, 2, 3})),
        rc::gen::set(&PoolSettings::max, oneOf<int>({1, 1, 2, 2, 3, largestSize})),
        rc::gen::set(
            &PoolSettings::queue,
            oneOf<QueueKind>({QueueKind::unbounded, QueueKind::bounded, QueueKind::handoff})),
        rc::gen::set(&PoolSettings::capacity, oneOf<int>({1, 1, 2})),
        rc::gen::set(&PoolSettings::policy,
                     oneOf<Policy>({Policy::abort, Policy::callerRuns, Policy::discard,
                                    Policy::discardOldest})),
        rc::gen::set(&PoolSettings::allowCoreThreadTimeOut, oneOf<bool>({false, false, true})));
}

rc::Gen<GeneratedCall> anyCall() {
    using enum CallKind;
    using enum TaskBehaviour;
    std::vector<CallKind> kinds(9, execute);
    kinds.insert(kinds.end(),
                 {shutdown, shutdown, shutdownNow, remove, setCorePoolSize, setMaximumPoolSize,
                  allowCoreThreadTimeOut, prestartCoreThread, awaitTermination});
    return rc::gen::build<GeneratedCall>(
        rc::gen::set(&GeneratedCall::kind, oneOf(kinds)),
        rc::gen::set(&GeneratedCall::behaviour,
                     oneOf<TaskBehaviour>(
                         {returns, returns, returns, returns, returns, throws, throws, blocks})),
        rc::gen::set(&GeneratedCall::argument, between(0, largestSize)));
}

rc::Gen<Segment> anySegment(refinement::Queues queues) {
    // The library's queues, and the seam's other operations, take about this many steps more.
    const int grain = queues == refinement::Queues::library ? 3 : 1;
    return rc::gen::build<Segment>(
        rc::gen::set(&Segment::thread, between(0, 11)),
        rc::gen::set(&Segment::moves,
                     rc::gen::oneOf(between(1, 8 * grain), between(1, 40 * grain))),
        rc::gen::set(&Segment::option, oneOf<int>({0, 0, 0, 1, 2, detail::platform::expire})));
}

rc::Gen<GeneratedCase> anyCase(const Generation& generation) {
    const auto faults = generation.faults ? oneOf<int>({0, 0, 0, 0, 1, 3}) : rc::gen::just(0);
    return rc::gen::build<GeneratedCase>(
        rc::gen::set(&GeneratedCase::pool, anyPool()),
        rc::gen::set(&GeneratedCase::timeouts, oneOf<bool>({false, true})),
        rc::gen::set(
            &GeneratedCase::faults,
            rc::gen::build<model::Faults>(rc::gen::set(&model::Faults::threadFactory, faults),
                                          rc::gen::set(&model::Faults::threadStart, faults))),
        rc::gen::set(&GeneratedCase::threads, upTo(mostClients, upTo(mostCalls, anyCall()))),
        rc::gen::set(&GeneratedCase::segments, upTo(mostSegments, anySegment(generation.queues))));
}

Setup setupOf(const GeneratedCase& generated, const Generation& generation) {
    return {scenarioFrom(generated), generation.semantics, generation.queues, /*closeAtRest=*/true};
}

// Runs the case, and keeps at most the first violation among `wanted`; all are, if it is empty.
refinement::Result runCase(const GeneratedCase& generated, const Generation& generation,
                           const std::vector<std::string>& wanted) {
    const Setup setup = setupOf(generated, generation);
    const model::Model model(setup.scenario, setup.semantics);
    refinement::Result result = runSegments(setup, model, generated.segments);
    std::erase_if(result.violations, [&](const refinement::Violation& found) {
        return !wanted.empty() && std::ranges::count(wanted, found.name) == 0;
    });
    if (result.violations.size() > 1) {
        result.violations.resize(1);
    }
    return result;
}

// Dropping a call shifts the interleaving, which often stops RapidCheck short of the smallest
// program. So each smaller program also gets schedules of its own.
void dropNeedlessCalls(const GeneratedCase& generated, const Generation& generation,
                       const Budget& budget, Failure& failure) {
    for (const GeneratedCase& smaller : withoutOneCall(generated)) {
        const Report report = sample(subjectOf(setupOf(smaller, generation)), {.schedules = 1000},
                                     budget.withoutListener());
        const auto found =
            std::ranges::find(report.failures, failure.violation, &Failure::violation);
        if (found != report.failures.end()) {
            failure = *found;
            dropNeedlessCalls(smaller, generation, budget, failure);
            return;
        }
    }
}

// Adds the case to the report; if it fails, the smallest one with the same violation.
void checkCase(const rc::Shrinkable<GeneratedCase>& shrinkable, const Generation& generation,
               const Budget& budget, Report& report) {
    GeneratedCase generated = shrinkable.value();
    refinement::Result result = runCase(generated, generation, generation.only);
    if (!result.violations.empty()) {
        const std::vector violation{result.violations.front().name};
        const auto stillFails = [&](const GeneratedCase& smaller) {
            return !budget.isSpent() && !runCase(smaller, generation, violation).violations.empty();
        };
        generated = rc::shrinkable::findLocalMin(shrinkable, stillFails).first;
        result = runCase(generated, generation, violation);
    }
    report.add(subjectOf(setupOf(generated, generation)), result, budget);
    if (!report.failures.empty()) {
        dropNeedlessCalls(generated, generation, budget, report.failures.front());
    }
}

// rc::check() takes its seed only from the environment, prints, and cannot be stopped.
void runBatch(const Generation& generation, std::uint64_t seed, int cases, Budget& budget,
              Report& report) {
    const auto generator =
        rc::gen::exec([any = rc::gen::suchThat(anyCase(generation), makesACall)] { return *any; });
    rc::Random random(seed);
    for (; cases > 0 && report.failures.empty() && budget.allowsMore(report); --cases) {
        checkCase(generator(random.split()), generation, budget, report);
    }
}

bool wantsOnlyRefinement(const Generation& generation) {
    const auto mentions = std::ranges::count(generation.only, refinement::refinesModel);
    return mentions > 0 && mentions == std::ssize(generation.only);
}

}  // namespace

Report generate(const Generation& generation, Budget budget) {
    constexpr int batchSize = 250;
    Report report;
    if (generation.queues == refinement::Queues::library && wantsOnlyRefinement(generation)) {
        report.explainIfEmpty("the model cannot follow the library's queues");
        return report;
    }
    for (int first = 0; first < generation.cases && report.failures.empty(); first += batchSize) {
        const auto batch = static_cast<std::size_t>(first / batchSize);
        if (generation.takesBatch(batch)) {
            if (!budget.allowsMore(report)) {
                break;
            }
            runBatch(generation, std::rotl(generation.seed, 32) + batch * batchSize,
                     std::min(batchSize, generation.cases - first), budget, report);
        }
    }
    report.explainIfEmpty("no program falls to this run");
    return report;
}

}  // namespace tpe::exploration
