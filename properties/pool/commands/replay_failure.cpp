#include "properties/pool/commands/replay_failure.hpp"

#include <filesystem>

#include "impl/trace/text.hpp"
#include "properties/pool/commands/explain_failure.hpp"
#include "properties/pool/commands/failure_file.hpp"
#include "properties/pool/refinement/replay.hpp"
#include "properties/report/console.hpp"
#include "properties/report/report_files.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

trace::Result resultWithoutViolation(const std::string& file, const exploration::Failure& failure,
                                     const refinement::Result& replayed) {
    trace::Result result{file, trace::Verdict::inconclusive,
                         "inconclusive: " + replayed.limitReached};
    if (replayed.limitReached.empty()) {
        result.verdict = trace::Verdict::holds;
        result.summary = "holds: this run no longer violates " + failure.violation;
    }
    result.notes = {
        textOf(trace::Counterexample{.name = "", .headline = "", .steps = replayed.trace})};
    return result;
}

refinement::Result replayOn(refinement::Port* port, const std::string& file,
                            exploration::Failure& failure) {
    const refinement::Setup* const saved = failure.subject->setup();
    const bool isOfAPort = saved != nullptr && saved->stepping != refinement::Stepping::none;
    if (isOfAPort != (port != nullptr)) {
        throw std::runtime_error(
            file + (isOfAPort
                        ? " is a failure of a port: name it with --adapter NAME, or -- COMMAND..."
                        : " is a failure of tpe's own pool, and takes no adapter"));
    }
    if (isOfAPort) {
        refinement::Setup setup = *saved;
        setup.port = port;
        failure.subject = subjectOf(setup);
    }
    try {
        return refinement::replay(*failure.subject, failure.schedule);
    } catch (const refinement::PortFailure& trouble) {
        throw reports::Stopped(trouble.what());
    }
}

}  // namespace

reports::ExitStatus replayFailure(const std::string& file, refinement::Port* port,
                                  const reports::CiOptions& ci) {
    exploration::Failure failure = exploration::readFailure(file);
    const refinement::Result replayed = replayOn(port, file, failure);
    trace::Result result{file, trace::Verdict::violated,
                         "violated under " + std::string(nameOf(failure.subject->semantics()))};
    if (replayed.violations.empty()) {
        result = resultWithoutViolation(file, failure, replayed);
    }
    const std::string name = std::filesystem::path(file).filename();
    Diagnosis diagnosis;
    for (const refinement::Violation& violation : replayed.violations) {
        failure.violation = violation.name;
        trace::Counterexample& found = result.counterexamples.emplace_back(
            explain(failure, replayed, name.substr(0, name.find('.')), diagnosis));
        found.notes.push_back({"Repeat it with", replayCommand(file, *failure.subject)});
    }
    reports::printResult(textOf(result));
    return publish(ci, {result});
}

}  // namespace tpe::commands
