// Every shipped scenario of futures and timers, in the model and in the code.

#include <nlohmann/json.hpp>
#include <set>

#include "model/part/check.hpp"
#include "properties/parts/kinds.hpp"
#include "properties/pool/exploration/follow_model.hpp"
#include "properties/pool/exploration/sample.hpp"
#include "properties/pool/tests/scenario_files.hpp"
#include "testing/test_case.hpp"

namespace {

using namespace tpe::testing;
using tpe::model::JsonValue;
using tpe::model::Kind;
using tpe::model::Semantics;
using tpe::parts::Part;

Part shippedPart(const std::string& name, Semantics semantics) {
    return tpe::parts::partFrom(JsonValue::read(scenarioDirectory / (name + ".json")), semantics)
        .value();
}

// Those are for the model, and for samples.
bool isLarge(const std::string& name) {
    return name.find("/large/") != std::string::npos;
}

std::vector<std::string> expectedOf(const Part& part) {
    const nlohmann::json::json_pointer list("/expect/" +
                                            std::string(nameOf(part.model->semantics())));
    return part.model->scenarioJson().value(list, std::vector<std::string>());
}

void assertFindsTheExpected(const Part& part, const tpe::exploration::Report& report) {
    CPPUNIT_ASSERT_EQUAL_MESSAGE(report.edgeNotTaken, joined(expectedOf(part)),
                                 joined(report.violated()));
    CPPUNIT_ASSERT_EQUAL(std::string(), report.limitReached);
}

void modelHasTheExpectedVerdict(const Part& part) {
    const tpe::model::TracedCheck checked = check(*part.model);
    std::vector<std::string> violated;
    violated.reserve(checked.counterexamples.size());
    for (const auto& found : checked.counterexamples) {
        violated.push_back(found.traced.name);
    }
    CPPUNIT_ASSERT_EQUAL(joined(expectedOf(part)), joined(violated));
    CPPUNIT_ASSERT_EQUAL(std::string(), checked.limitReached);
}

void codeTakesEveryEdge(const Part& part) {
    const tpe::exploration::Report report = tpe::exploration::coverEdges(subjectOf(part));
    assertFindsTheExpected(part, report);
    CPPUNIT_ASSERT(report.edges > 0);
    CPPUNIT_ASSERT_EQUAL(report.edges, report.edgesCovered);
}

void sampleFindsNothingNew(const Part& part) {
    const auto report = tpe::exploration::sample(subjectOf(part), {.schedules = 100});
    CPPUNIT_ASSERT_EQUAL(std::size_t{100}, report.schedules);
    for (const std::string& name : report.violated()) {
        CPPUNIT_ASSERT_MESSAGE(name + "; repeat it with tpe explore --schedules 100",
                               std::ranges::count(expectedOf(part), name) == 1);
    }
}

void counterexamplesFailInTheCode(const Part& part) {
    if (!expectedOf(part).empty()) {
        assertFindsTheExpected(part, tpe::exploration::replayCounterexamples(subjectOf(part)));
    }
}

void readsBackAsItIsWritten(const Part& part) {
    const std::string text = tpe::model::fileTextOf(part.model->scenarioJson());
    const Part again =
        tpe::parts::partFrom(JsonValue::parse(text, "written"), part.model->semantics()).value();
    CPPUNIT_ASSERT_EQUAL(text, tpe::model::fileTextOf(again.model->scenarioJson()));
    CPPUNIT_ASSERT(again.model->initialState() == part.model->initialState());
}

void checkShipped(const std::string& name, Semantics semantics) {
    const Part part = shippedPart(name, semantics);
    readsBackAsItIsWritten(part);
    modelHasTheExpectedVerdict(part);
    counterexamplesFailInTheCode(part);
    isLarge(name) ? sampleFindsNothingNew(part) : codeTakesEveryEdge(part);
}

void smallScenariosTakeEveryAction(Kind kind) {
    std::set<std::string> actions;
    std::set<std::string> taken;
    for (const std::string& name : scenarioNames(kind)) {
        for (const Semantics semantics : bothSemantics) {
            if (isLarge(name)) {
                continue;
            }
            const Part part = shippedPart(name, semantics);
            const auto searched = search(tpe::model::part::PartSystem(*part.model, 0), {});
            const auto names = part.model->actionNames();
            for (std::size_t action = 0; action < part.model->ownActionCount(); ++action) {
                actions.emplace(names[action]);
                if (searched.edgesPerAction.at(action) > 0) {
                    taken.emplace(names[action]);
                }
            }
        }
    }
    std::vector<std::string> missing;
    std::ranges::set_difference(actions, taken, std::back_inserter(missing));
    CPPUNIT_ASSERT_EQUAL(std::string(), joined(missing));
    CPPUNIT_ASSERT(!taken.empty());
}

const bool shippedAreRegistered = [] {
    for (const Kind kind : {Kind::futures, Kind::scheduler}) {
        const std::vector<std::string> names = scenarioNames(kind);
        for (const std::string& name : names) {
            for (const Semantics semantics : bothSemantics) {
                registerCase("Shipped." + name + "." + std::string(nameOf(semantics)),
                             [=] { checkShipped(name, semantics); });
            }
        }
        if (!names.empty()) {
            registerCase("EveryAction." + std::string(nameOf(kind)),
                         [=] { smallScenariosTakeEveryAction(kind); });
        }
    }
    return true;
}();

}  // namespace
