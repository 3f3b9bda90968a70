#include <algorithm>
#include <filesystem>
#include <limits>

#include "model/scenario/json_file.hpp"
#include "model/scenario/spelling.hpp"
#include "properties/conformance/case_format/case_file.hpp"

namespace tpe::conformance {
namespace {

using model::JsonValue;
using Names = std::vector<std::string_view>;

constexpr std::size_t mostSteps = 200;
constexpr std::int64_t mostRepeats = 1000;
constexpr std::int64_t longestWait = 60'000;
constexpr std::int64_t largestSize = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t largestNumber = std::numeric_limits<std::int64_t>::max();

std::string wordFrom(const JsonValue& value, std::span<const std::string_view> words) {
    return std::string(words[value.oneOf(words)]);
}

Words wordsAt(const JsonValue& object, const std::string& key,
              std::span<const std::string_view> names, Names others = {}) {
    others.insert(others.end(), names.begin(), names.end());
    Words words;
    for (const JsonValue& element : elementsAt(object, key)) {
        words.insert(wordFrom(element, others));
    }
    return words;
}

std::string checkedName(const std::string& name, const JsonValue& place) {
    if (!isName(name)) {
        place.fail("a name is up to 40 letters and digits, not " + model::quote(name));
    }
    return name;
}

Call callFrom(const JsonValue& value, const Words& forbidden) {
    try {
        Call call = parseCall(value.text());
        if (forbidden.contains(call.verb)) {
            value.fail(call.verb + " cannot stand here");
        }
        if (call.verb == "pause" && std::stoll(call.arguments[0].text) > longestWait) {
            value.fail("the longest pause is " + std::to_string(longestWait) + " ms");
        }
        return call;
    } catch (const std::invalid_argument& error) {
        value.fail(error.what());
    }
}

Pool poolFrom(const JsonValue& value) {
    value.allowOnly({"core", "max", "keepAlive", "queue", "policy"});
    Pool pool;
    pool.core = value.required("core").wholeNumber(-largestSize, largestSize);
    pool.max = value.required("max").wholeNumber(-largestSize, largestSize);
    if (const auto keepAlive = value.optional("keepAlive")) {
        pool.keepAlive = keepAlive->wholeNumber(-largestSize, largestSize);
    }
    if (const auto queue = value.optional("queue"); queue && queue->isText()) {
        pool.queue = wordFrom(*queue, Names{"unbounded", "handoff", "priority", "delayed"});
    } else if (queue) {
        pool.queue = "bounded";
        pool.capacity = queue->wholeNumber(1, largestSize);
    }
    if (const auto policy = value.optional("policy")) {
        pool.policy = wordFrom(*policy, policyNames);
    }
    return pool;
}

Step stepFrom(const JsonValue& value, const Case& testCase) {
    value.allowOnly(
        {"call", "on", "notBefore", "snapshot", "answer", "events", "gauges", "repaired"});
    Step step{callFrom(value.required("call"), {"throw", "return"})};
    if ((step.call.verb == "create") != testCase.steps.empty()) {
        value.fail("the first step, and no other, is create");
    }
    if (const auto caller = value.optional("on")) {
        step.caller = checkedName(singleSpaced(*caller), *caller);
    }
    if (testCase.scripts.contains(step.caller)) {
        value.fail("a caller and a script are both named " + step.caller);
    }
    if (const auto notBefore = value.optional("notBefore")) {
        step.notBefore = std::chrono::milliseconds(notBefore->wholeNumber(0, longestWait));
    }
    if (const auto snapshot = value.optional("snapshot")) {
        step.snapshot = snapshot->boolean();
    }
    return step;
}

void appendObservation(const JsonValue& value, const Pool& pool, Outcome& outcome) {
    Observation observation;
    if (const auto answer = value.optional("answer")) {
        observation.answer = singleSpaced(*answer);
    }
    for (const JsonValue& event : elementsAt(value, "events")) {
        observation.events.push_back(singleSpaced(event));
    }
    if (const auto changes = value.optional("gauges")) {
        observation.gauges = gaugesFrom(*changes);
    }
    observation.gauges.merge(outcome.steps.empty() ? initialGauges(pool)
                                                   : Gauges(outcome.steps.back().gauges));
    outcome.steps.push_back(std::move(observation));
}

void readSteps(const JsonValue& list, Case& testCase) {
    const std::vector<JsonValue> steps = list.elements();
    if (steps.empty() || steps.size() > mostSteps) {
        list.fail("a case has from 1 to " + std::to_string(mostSteps) + " steps");
    }
    Outcome jdk{"jdk", {}};
    Outcome repaired{"repaired", {}};
    for (const JsonValue& value : steps) {
        testCase.steps.push_back(stepFrom(value, testCase));
        const auto alternative = value.optional("repaired");
        if (alternative) {
            alternative->allowOnly({"answer", "events", "gauges"});
            if (testCase.fault.empty()) {
                alternative->fail("only a case that names a fault has a repaired outcome");
            }
        }
        appendObservation(value, testCase.pool, jdk);
        appendObservation(alternative.value_or(value), testCase.pool, repaired);
    }
    testCase.outcomes = {jdk};
    if (repaired.steps != jdk.steps) {
        testCase.outcomes.push_back(repaired);
    }
}

void readRepairs(const JsonValue& object, Case& testCase) {
    for (const JsonValue& value : elementsAt(object, "repairs")) {
        value.allowOnly({"about", "events", "gauges"});
        if (testCase.fault.empty()) {
            value.fail("only a case that names a fault has repairs");
        }
        Repair& repair = testCase.repairs.emplace_back();
        repair.about = singleSpaced(value.required("about"));
        std::ranges::transform(elementsAt(value, "events"), std::back_inserter(repair.events),
                               singleSpaced);
        if (const auto gauges = value.optional("gauges")) {
            repair.gauges = gaugesFrom(*gauges);
        }
    }
    if (!testCase.repairs.empty()) {
        const auto step = object.required("repairsFrom").wholeNumber(1, std::ssize(testCase.steps));
        testCase.repairsFrom = static_cast<std::size_t>(step - 1);
    }
}

std::string caseNameFrom(const JsonValue& value) {
    std::string name = singleSpaced(value);
    const auto isPlain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '-' || c == '/';
    };
    if (std::ranges::count(name, '/') != 1 || !std::ranges::all_of(name, isPlain) ||
        name.starts_with("generated/")) {
        value.fail("expected topic/what-it-shows in letters, digits and dashes, found " +
                   model::quote(name));
    }
    return name;
}

Case headOf(const JsonValue& value) {
    Case testCase;
    testCase.name = caseNameFrom(value.required("name"));
    testCase.about = singleSpaced(value.required("about"));
    testCase.basis = wordFrom(value.required("basis"), Names{"contract", "habit"});
    return testCase;
}

Case steppedCaseFrom(const JsonValue& value) {
    value.allowOnly({"name", "about", "basis", "schedules", "watch", "scenario"});
    Case testCase = headOf(value);
    testCase.schedules =
        static_cast<int>(value.required("schedules").wholeNumber(1, mostSchedules));
    testCase.watch = wordsAt(value, "watch", Names{"gauges"});
    testCase.scenario = model::scenarioFrom(value.required("scenario"), "a case");
    if (std::ranges::all_of(testCase.scenario->threads, std::ranges::empty)) {
        value.required("scenario").fail("it makes no call");
    }
    return testCase;
}

Case caseFrom(const JsonValue& value) {
    if (value.optional("scenario")) {
        return steppedCaseFrom(value);
    }
    value.allowOnly({"name", "about", "basis", "fault", "repeat", "needs", "ignore", "watch",
                     "pool", "scripts", "steps", "repairsFrom", "repairs"});
    Case testCase = headOf(value);
    if (const auto fault = value.optional("fault")) {
        testCase.fault = singleSpaced(*fault);
    }
    if (const auto repeat = value.optional("repeat")) {
        testCase.repeat = static_cast<int>(repeat->wholeNumber(1, mostRepeats));
    }
    testCase.needs = wordsAt(value, "needs", gaugeNames);
    testCase.ignore = wordsAt(value, "ignore", gaugeNames, {"interruptFlag"});
    testCase.watch = wordsAt(value, "watch", hookEventNames, {"order", "threads"});
    testCase.pool = poolFrom(value.required("pool"));
    if (const auto scripts = value.optional("scripts")) {
        for (const auto& [name, calls] : scripts->members()) {
            std::vector<Call>& script = testCase.scripts[checkedName(name, calls)];
            for (const JsonValue& call : calls.elements()) {
                script.push_back(callFrom(call, {"create", "pause"}));
            }
        }
    }
    readSteps(value.required("steps"), testCase);
    readRepairs(value, testCase);
    return testCase;
}

std::set<std::string> filesAt(const std::string& path) {
    if (!std::filesystem::is_directory(path)) {
        return {path};
    }
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
        if (model::isSpelled(entry.path().extension().string(), ".json")) {
            files.insert(entry.path().string());
        }
    }
    return files;
}

}  // namespace

std::vector<JsonValue> elementsAt(const JsonValue& object, const std::string& key) {
    const auto list = object.optional(key);
    return list ? list->elements() : std::vector<JsonValue>{};
}

std::string singleSpaced(const JsonValue& value) {
    std::string text;
    for (const std::string& word : model::wordsOf(value.text())) {
        text += (text.empty() ? "" : " ") + word;
    }
    return text;
}

Gauges gaugesFrom(const JsonValue& object) {
    object.allowOnly({gaugeNames.begin(), gaugeNames.end()});
    Gauges gauges;
    for (const auto& [name, value] : object.members()) {
        gauges[name] = isFlagGauge(name) ? std::int64_t{value.boolean()}
                                         : value.wholeNumber(-largestNumber, largestNumber);
    }
    return gauges;
}

std::vector<Case> casesFrom(const JsonValue& document) {
    document.required("version").requireVersionUpTo(1);
    document.allowOnly({"version", "cases"});
    std::vector<Case> cases;
    for (const JsonValue& value : document.required("cases").elements()) {
        cases.push_back(caseFrom(value));
    }
    return cases;
}

std::vector<Case> allCasesOf(const std::vector<CaseFile>& files) {
    std::vector<Case> cases;
    for (const CaseFile& file : files) {
        cases.insert(cases.end(), file.cases.begin(), file.cases.end());
    }
    return cases;
}

std::vector<CaseFile> readCaseFiles(const std::string& path) {
    std::vector<CaseFile> files;
    Words names;
    for (const std::string& file : filesAt(path)) {
        const JsonValue document = JsonValue::read(file);
        files.push_back({file, casesFrom(document)});
        for (const Case& testCase : files.back().cases) {
            if (!names.insert(testCase.name).second) {
                document.fail("a second case is named " + testCase.name);
            }
        }
    }
    return files;
}

}  // namespace tpe::conformance
