#include <sstream>

#include "impl/trace/html.hpp"
#include "impl/trace/page.hpp"
#include "impl/trace/steps.hpp"
#include "impl/trace/text.hpp"
#include "testing/test_case.hpp"

namespace tpe::trace {
namespace {

// Has every part, each with words of its own.
Result livelock(const std::string& subject) {
    return {.subject = subject,
            .verdict = Verdict::violated,
            .summary = "violated after 3 schedules",
            .notes = {"Weak memory was off."},
            .counterexamples = {{
                .name = "livelock",
                .headline = "The reader spins.",
                .program = {"Shrunk to", "spin(flag)"},
                .printsProgram = true,
                .introduction = "One such run:",
                .omittedSteps = 40,
                .steps = {{"writer", "store", "ready", "a.cpp:7", {{"flag", "0"}}, "too early"},
                          {"patient-reader", "load", "", "b.cpp:9", {{"flag", "0"}}}},
                .cycleLength = 1,
                .conclusion = "Each round ends in:",
                .finalState = {{{"flag", "0"}, {"size", "2"}}, {{"writer", "ended"}}},
                .notes = {{"Repeat it with", "check --seed 5"}},
                .attachments = {{"saved.json", "attached"}},
            }}};
}

std::string withoutTags(const std::string& page) {
    std::string text;
    std::istringstream stream(page.substr(page.find("</style>")));
    for (std::string part; std::getline(stream, part, '<');) {
        text += part.substr(part.find('>') + 1) + ' ';
    }
    return text;
}

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

TEST_CASE(StepList, countsOnlyWhatRepeatsTheLastStep) {
    StepList list;
    for (const char* const effect : {"0", "0", "0", "1"}) {
        list.addOrCount({"reader", "load", effect});
    }
    list.addOrCount({"writer", "load", "1"});
    list.extendLast("times out");
    const std::vector<Step> expected{{"reader", "load", "0 (3 times)"},
                                     {"reader", "load", "1"},
                                     {"writer", "load", "1, times out"}};
    CPPUNIT_ASSERT(list.steps() == expected);
}

TEST_CASE(Text, hasEveryPartInOrder) {
    CPPUNIT_ASSERT_EQUAL(std::string(R"(spin: violated after 3 schedules
Weak memory was off.

The reader spins.
Shrunk to:
spin(flag)
One such run:
The run up to step 40 is left out.
  41  writer         store                      ready  [a.cpp:7]  <- too early
Then, for ever:
  42  patient-reader load                       [b.cpp:9]
Each round ends in:
  flag = 0, size = 2
  writer: ended
Repeat it with: check --seed 5

)"),
                         textOf(livelock("spin")));
}

TEST_CASE(Text, leavesOutWhatIsEmpty) {
    CPPUNIT_ASSERT_EQUAL(std::string("Boom.\n"), textOf(Counterexample{"crash", "Boom."}));
}

TEST_CASE(Page, hasEveryWordOfTheTextInItsOrder) {
    Result result = livelock("spin");
    result.counterexamples.front().printsProgram = false;
    const std::string page = withoutTags(pageOf({.title = "check", .results = {result}}));
    std::string text = textOf(result);
    std::erase(text, '[');
    std::istringstream words(text);
    std::size_t position = 0;
    for (std::string word; words >> word;) {
        word.erase(word.find_last_not_of(":,]=<-") + 1);
        position = page.find(word, position);
        CPPUNIT_ASSERT_MESSAGE(word, position != std::string::npos);
    }
    CPPUNIT_ASSERT(has(page, "spin(flag)") && has(page, "attached"));
}

TEST_CASE(Page, opensAtTheFailureOfOneResultAndAtTheIndexOfSeveral) {
    CPPUNIT_ASSERT(has(pageOf({.title = "one", .results = {livelock("a")}}), "autofocus"));
    const std::string page = pageOf(
        {.title = "three", .results = {livelock("a"), {"b", Verdict::holds}, livelock("c")}});
    CPPUNIT_ASSERT(!has(page, "autofocus"));
    const std::string top = page.substr(0, page.find("<section"));
    CPPUNIT_ASSERT(has(top, "violated: 2") && has(top, "holds: 1"));
    CPPUNIT_ASSERT(has(top, R"(href="#result-3-1")") && has(page, R"(id="result-3-1")"));
}

TEST_CASE(Page, keepsEveryStringText) {
    const std::string x = "<img>";
    const Values values{{x, x}};
    const Counterexample found{x, x, {x, x},           true,   x,     0, {{x, x, x, x, values, x}},
                               1, x, {values, values}, values, values};
    CPPUNIT_ASSERT(!has(pageOf({x, values, {x}, {{x, Verdict::violated, x, {x}, {found}}}}), x));
}

TEST_CASE(Markup, holdsOnlyWhatXmlAllows) {
    const std::string bad = "&#65533;";
    const Values cases{{"<a href=\"x\">&'", "&#60;a href=&#34;x&#34;&#62;&#38;&#39;"},
                       {"\u00e9\u20ac\U0001F600\t\n", "\u00e9\u20ac\U0001F600\t\n"},
                       {"\x01", bad},
                       {std::string(1, '\0'), bad},
                       {"\xEF\xBF\xBF", bad},
                       {"\xEF\xBF\xBE", bad},
                       {"\xED\xA0\x80", bad},
                       {"\xF4\x90\x80\x80", bad},
                       {"\xC0\xBC", bad + bad},
                       {"\xE2\x82", bad + bad},
                       {"\xC3<", bad + "&#60;"},
                       {"\xFF", bad}};
    for (const auto& [text, markup] : cases) {
        CPPUNIT_ASSERT_EQUAL(markup, escaped(text));
    }
}

}  // namespace
}  // namespace tpe::trace
