// RapidCheck's programs, and the files in which their failures are saved.

#include <fstream>

#include "model/scenario/bad_input.hpp"
#include "properties/pool/commands/failure_file.hpp"
#include "properties/pool/exploration/generate.hpp"
#include "properties/pool/refinement/replay.hpp"
#include "properties/pool/tests/scenario_files.hpp"
#include "testing/test_case.hpp"

namespace {

using namespace tpe::exploration;
using tpe::model::Semantics;
using tpe::refinement::Queues;
using tpe::refinement::replay;

const std::string savedByVersion1 =
    TPE_SOURCE_DIR "/properties/pool/tests/saved/version-1.failure.json";

void assertFindsNothing(const Generation& generation) {
    const Report report = generate(generation);
    CPPUNIT_ASSERT_EQUAL_MESSAGE("repeat it with tpe generate", std::string(),
                                 tpe::testing::joined(report.violated()) + report.limitReached);
    CPPUNIT_ASSERT_EQUAL(generation.cases, static_cast<int>(report.schedules));
}

Failure find(const std::string& violation, std::uint64_t seed = 1) {
    const Report report = generate({.semantics = Semantics::jdk,
                                    .cases = 200'000,
                                    .seed = seed,
                                    .faults = false,
                                    .only = {violation}});
    CPPUNIT_ASSERT_EQUAL(violation, tpe::testing::joined(report.violated()));
    return report.failures.front();
}

std::size_t callsIn(const Failure& failure) {
    std::size_t calls = 0;
    for (const auto& thread : failure.subject->setup()->scenario.threads) {
        calls += thread.size();
    }
    return calls;
}

std::size_t switchesIn(const Failure& failure) {
    std::size_t switches = 0;
    for (std::size_t step = 1; step < failure.schedule.size(); ++step) {
        switches += failure.schedule[step].thread != failure.schedule[step - 1].thread ? 1 : 0;
    }
    return switches;
}

// Reads the saved failure with one piece of its text replaced.
Failure readEdited(const std::string& from, const std::string& to, const std::string& fileName) {
    std::string text = toJson(readFailure(savedByVersion1));
    text.replace(text.find(from), from.size(), to);
    std::ofstream(fileName) << text;
    return readFailure(fileName);
}

}  // namespace

TEST_CASE(Generated, theRepairedPoolHolds) {
    assertFindsNothing({});
}

TEST_CASE(Generated, theRepairedPoolHoldsOnTheLibrarysQueues) {
    assertFindsNothing({.queues = Queues::library});
}

TEST_CASE(Generated, javasPoolFollowsItsModel) {
    assertFindsNothing({.semantics = Semantics::jdk, .cases = 10'000, .only = {"RefinesModel"}});
}

TEST_CASE(Generated, findsTheStrandedTaskAndShrinksIt) {
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        const Failure failure = find("NoLostTask", seed);
        CPPUNIT_ASSERT_EQUAL(std::size_t{3}, callsIn(failure));
        CPPUNIT_ASSERT(switchesIn(failure) <= 4);
        CPPUNIT_ASSERT(replay(*failure.subject, failure.schedule).violates("NoLostTask"));
    }
}

TEST_CASE(Generated, findsTheRacingSetters) {
    CPPUNIT_ASSERT_EQUAL(std::size_t{2}, callsIn(find("CoreAtMostMax")));
}

TEST_CASE(Generated, checkingNothingIsInconclusive) {
    const std::vector<Generation> generations{
        {.cases = 0},
        {.takesBatch = [](std::size_t /*batch*/) { return false; }},
        {.queues = Queues::library, .cases = 1, .only = {"RefinesModel"}},
    };
    for (const Generation& generation : generations) {
        const Report report = generate(generation);
        CPPUNIT_ASSERT(report.verdict() == tpe::model::Verdict::inconclusive);
        CPPUNIT_ASSERT(report.limitReached.starts_with("nothing to check"));
    }
}

TEST_CASE(SavedFailure, repeatsExactly) {
    const Failure found = find("NoLostTask");
    std::ofstream("repeats.failure.json") << toJson(found);
    const Failure read = readFailure("repeats.failure.json");
    CPPUNIT_ASSERT(read.subject->setup()->scenario == found.subject->setup()->scenario);
    const auto repeated = replay(*read.subject, read.schedule);
    CPPUNIT_ASSERT(repeated.violates(read.violation));
    CPPUNIT_ASSERT(repeated.trace == replay(*found.subject, found.schedule).trace);
}

TEST_CASE(SavedFailure, ofVersion1StillRepeats) {
    const Failure failure = readFailure(savedByVersion1);
    CPPUNIT_ASSERT(replay(*failure.subject, failure.schedule).violates("NoLostTask"));
}

TEST_CASE(SavedFailure, replayNoticesThatThePoolHasChanged) {
    const Failure failure = readEdited("\"jdk\"", "\"repaired\"", "changed.failure.json");
    const auto result = replay(*failure.subject, failure.schedule);
    CPPUNIT_ASSERT(result.violations.empty());
    CPPUNIT_ASSERT(!result.limitReached.empty());
}

TEST_CASE(SavedFailure, aBadFileIsRefusedWithThePlace) {
    const std::vector<std::array<std::string, 3>> edits{
        {"\"version\": 1", "\"version\": 2", "version: this tpe reads versions up to 1"},
        {"\"format\"", "\"form\"", "no saved failure"},
        {"\"NoLostTask\"", "\"NoLostTusk\"", "violation: "},
        {"v1:", "v1:?", "schedule: bad schedule"},
        {"\"atomic\"", "\"fast\"", "queues: "},
        {"\"core\": 1", "\"core\": 2", "scenario.pool"},
    };
    for (const auto& [from, to, words] : edits) {
        std::string message = "nothing was thrown";
        try {
            readEdited(from, to, "bad.failure.json");
        } catch (const tpe::model::BadInput& error) {
            message = error.what();
        }
        CPPUNIT_ASSERT_MESSAGE(message, message.find(words) != std::string::npos);
    }
}
