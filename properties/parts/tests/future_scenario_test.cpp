// The files of futures scenarios, and what a run makes of code that is not the model's.

#include "impl/trace/text.hpp"
#include "model/part/check.hpp"
#include "properties/parts/future/future_part.hpp"
#include "properties/pool/exploration/follow_model.hpp"
#include "properties/pool/refinement/replay.hpp"
#include "properties/pool/refinement/trace.hpp"
#include "testing/test_case.hpp"

namespace {

tpe::parts::Part futuresFrom(const std::string& text,
                             tpe::model::Semantics semantics = tpe::model::Semantics::repaired) {
    return tpe::parts::readFutures(tpe::model::JsonValue::parse(text, "a.json"), semantics);
}

std::string withCalls(const std::string& calls) {
    return R"({"futures": {"A": "returns"}, "threads": [[)" + calls + "]]}";
}

std::string repeated(const std::string& element, int times) {
    return times == 1 ? element : element + ", " + repeated(element, times - 1);
}

void assertHas(const std::string& text, const std::string& part) {
    CPPUNIT_ASSERT_MESSAGE(text + "\nlacks: " + part, text.find(part) != std::string::npos);
}

// What the edges of the repaired model show of code that follows Java.
std::string deviationOfJavasCode(const std::string& scenario) {
    tpe::parts::Part part = futuresFrom(scenario);
    part.start = futuresFrom(scenario, tpe::model::Semantics::jdk).start;
    for (const auto& failure : tpe::exploration::coverEdges(subjectOf(part)).failures) {
        if (failure.violation == "RefinesModel") {
            return textOf(
                counterexampleOf(replay(*failure.subject, failure.schedule), failure.violation));
        }
    }
    return "no deviation";
}

}  // namespace

TEST_CASE(FutureScenario, aBadFileIsRefusedWithThePlaceAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> files{
        {R"({"futures": ["A"], "threads": [[]]})", "futures: expected an object, found a list"},
        {R"({"futures": {}, "threads": [[]]})", "futures: a futures scenario needs at least one"},
        {R"({"futures": {"A": "hangs"}})", "futures.A: expected one of returns, throws, blocks"},
        {R"({"futures": {"A B": "returns"}})", "without control characters or spaces"},
        {R"({"futures": {"A": "returns"}})", R"(the key "threads" is missing)"},
        {R"({"futures": {"A": "returns"}, "timeouts": true})", "timeouts: unknown key"},
        {R"({"futures": {"A": "returns"}, "version": 2})", "reads versions up to 1"},
        {R"({"futures": {"A": "returns"}, "threads": [[]], "worker": ["B"]})",
         R"(worker[0]: there is no future named "B"; the futures are A)"},
        {R"({"futures": {"A": "returns"}, "threads": [[]], "expect": {"jdk": ["NoLostTask"]}})",
         "expect.jdk[0]: expected one of OneOutcome"},
        {R"({"futures": {"1": "returns", "2": "returns", "3": "returns", "4": "returns",
             "5": "returns", "6": "returns", "7": "returns", "8": "returns", "9": "returns"}})",
         "past the limit of 8 futures"},
        {R"({"futures": {"A": "returns"}, "threads": [)" + repeated("[]", 8) + "]}",
         "8 threads are past the limit of 7"},
        {withCalls(repeated(R"("get A")", 17)), "17 calls are past the limit of 16"},
        {withCalls(R"("shutdown")"), R"(threads[0][0]: unknown call "shutdown"; the calls are)"},
        {withCalls(R"("get")"), "get takes a future's name, then timed or nothing"},
        {withCalls(R"("get A 5")"), "get takes a future's name, then timed or nothing"},
        {withCalls(R"("get a")"), R"(there is no future named "a")"},
        {withCalls(R"("cancel A")"), "cancel takes a future's name, then true or false"},
        {withCalls(R"("cancel A yes")"), "cancel takes a future's name, then true or false"},
        {withCalls(R"("run A A")"), "run takes a future's name"},
        {withCalls(R"("interrupt client1")"), "interrupt takes one of client0"},
        {withCalls(R"("execute A", "drop A")"), R"(threads[0][1]: the task of "A" is dropped)"},
    };
    for (const auto& [text, words] : files) {
        std::string message = "nothing was thrown for " + text;
        try {
            futuresFrom(text);
        } catch (const tpe::model::BadInput& error) {
            message = error.what();
        }
        assertHas(message, words);
    }
}

TEST_CASE(FutureScenario, aGetThatNothingWillEndIsNoFaultOfTheFutures) {
    CPPUNIT_ASSERT(check(*futuresFrom(withCalls(R"("get A")")).model).counterexamples.empty());
}

TEST_CASE(Lockstep, noticesAStepThatTheModelLacks) {
    assertHas(deviationOfJavasCode(withCalls(R"("drop A")")),
              "the code can take a step that the model cannot");
}

TEST_CASE(Lockstep, noticesAnInterruptThatOutlastsItsTask) {
    const std::string text = deviationOfJavasCode(
        R"({"futures": {"A": "returns"}, "threads": [["execute A"], ["cancel A true"]]})");
    assertHas(text, "future_core.cpp:");
    assertHas(text, "before RunEndInterrupt");
}
