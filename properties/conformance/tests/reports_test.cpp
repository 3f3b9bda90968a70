#include "model/scenario/json_file.hpp"
#include "properties/conformance/tests/run_command.hpp"
#include "testing/test_case.hpp"

using namespace tpe::conformance::test;
using tpe::model::JsonValue;

namespace {

// On the C++ port the first case passes, and the second expects what is not so.
const std::string twoCases = R"({"version": 1, "cases": [
    {"name": "own/right", "about": "", "basis": "contract", "needs": ["poolSize"],
     "pool": {"core": 1, "max": 1}, "steps": [{"call": "create"}]},
    {"name": "own/wrong", "about": "Says <b> & \"c\".", "basis": "habit",
     "pool": {"core": 1, "max": 1},
     "steps": [{"call": "create"},
               {"call": "setMaximumPoolSize 2", "gauges": {"maximumPoolSize": 3}},
               {"call": "shutdown"}]}]})";

Finished conformTwoCases(int status, Arguments arguments) {
    const ScratchFile cases(twoCases);
    arguments.insert(arguments.begin(), {"--adapter", "cpp", "--cases", cases.path()});
    return conform(status, arguments);
}

Finished conformWithKnown(int status, const std::string& group) {
    const ScratchFile known(R"({"version": 1, "differences": [)" + group + "]}");
    return conformTwoCases(status, {"--known", known.path()});
}

}  // namespace

TEST_CASE(Reports, textShowsTheFirstDivergingStep) {
    const std::string report = conformTwoCases(1, {}).out;
    assertHas(report, "Cause: maximumPoolSize is lower than Java's (1 case)");
    assertHas(report,
              "      >  2. setMaximumPoolSize 2\n"
              "      expected: returned; maximumPoolSize 3\n"
              "      actual:   returned; maximumPoolSize 2\n");
    assertHas(report, "passes 1, differs 1,");
}

TEST_CASE(Reports, theCommandInJsonRepeatsTheDifference) {
    const ScratchFile cases(twoCases);
    const Finished first =
        conform(1, {"--json", "--cases", cases.path(), "--", "env", "A=it's $(odd)", cppAdapter});
    const JsonValue report = JsonValue::parse(first.out, "the report");
    CPPUNIT_ASSERT_EQUAL(std::string("violated"), report.required("verdict").text());
    const JsonValue wrong = report.required("cases").elements().at(1);
    CPPUNIT_ASSERT_EQUAL(std::int64_t{2},
                         wrong.required("difference").required("step").wholeNumber(0, 9));

    tpe::conformance::ChildProcess shell({"sh", "-c", wrong.required("repeat").text()});
    const Finished second = finish(shell);
    CPPUNIT_ASSERT_EQUAL(std::string(), second.err);
    assertHas(second.out, "passes 0, differs 1,");
}

TEST_CASE(Reports, junitCountsFailuresAndKeepsTextAsText) {
    const ScratchFile xml;
    conformTwoCases(1, {"--junit", xml.path()});
    assertHas(contentsOf(xml.path()), R"(tests="2" failures="1" errors="0" skipped="0")");
    assertHas(contentsOf(xml.path()), "Says &#60;b&#62; &#38; &#34;c&#34;.");
}

TEST_CASE(Reports, filtersPickByNameOrTag) {
    assertHas(conformTwoCases(0, {"--tag", "contract"}).out, "1 case in");
    assertHas(conformTwoCases(1, {"--case", "*/wr*"}).out, "1 case in");
    assertHas(conformTwoCases(2, {"--case", "own/none"}).err, "no case has that name");
}

TEST_CASE(Reports, whatIsUnsupportedIsNoPass) {
    const std::string report =
        conformTwoCases(3, {"--ignore", "poolSize", "--case", "own/right"}).out;
    assertHas(report, "passes 0, differs 0, racy 0, unsupported 1,");
    assertHas(report, "gauge poolSize: 1 case");
}

TEST_CASE(KnownDifferences, aWrittenListMakesTheSameRunPass) {
    const ScratchFile known;
    conformTwoCases(1, {"--write-known", known.path()});
    assertHas(conformTwoCases(0, {"--known", known.path()}).out, "(1 case, 1 known)");
}

TEST_CASE(KnownDifferences, aNewDifferenceFails) {
    assertHas(conformWithKnown(1, "").out, "own/wrong (habit): differs");
}

TEST_CASE(KnownDifferences, aListedCaseThatPassesFails) {
    assertHas(conformWithKnown(1, R"({"cases": ["own/wrong", "own/right"]})").out,
              "take them off the list\n  own/right");
}

TEST_CASE(KnownDifferences, aCaseListedAsRacyMayGoEitherWay) {
    conformWithKnown(0, R"({"racy": ["own/*"]})");
}

TEST_CASE(KnownDifferences, aNameThatIsNoCaseIsRefused) {
    assertHas(conformWithKnown(2, R"({"cases": ["own/wrnog"]})").err,
              R"(differences[0].cases[0]: no case is named "own/wrnog")");
}
