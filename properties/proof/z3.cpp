#include "properties/proof/z3.hpp"

#include <chrono>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "model/scenario/spelling.hpp"
#include "properties/conformance/session/child_process.hpp"
#include "properties/report/stop.hpp"

namespace tpe::proof {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// No question takes a hundredth of this.
constexpr auto patienceForAnAnswer = 120s;

class Conversation {
public:
    explicit Conversation(std::string_view script) : unsent_(script) {
        try {
            // The older solver for arithmetic takes a third less time here.
            z3_.emplace(std::vector<std::string>{"z3", "-smt2", "-in", "smt.arith.solver=2"});
        } catch (const std::system_error& error) {
            throw std::runtime_error(std::string(error.what()) +
                                     "; the proof needs Debian's package z3 (apt install z3)");
        }
    }

    // The next line that Z3 prints, or why there is none.
    std::string nextLine() {
        const auto deadline = Clock::now() + patienceForAnAnswer;
        while (received_.find('\n') == std::string::npos) {
            if (reports::stopRequested()) {
                return fail("the run was stopped");
            }
            if (Clock::now() > deadline) {
                return fail("Z3 timed out");
            }
            unsent_ = unsent_.empty() ? unsent_ : z3_->write(unsent_);
            const auto output = z3_->read(unsent_.empty() ? 50ms : 1ms);
            if (output.closed) {
                return fail("Z3 ended before it had answered");
            }
            received_ += output.out;
        }
        const std::string line = received_.substr(0, received_.find('\n'));
        received_.erase(0, line.size() + 1);
        return line;
    }

    std::string failure;

private:
    std::string fail(const char* why) {
        failure = why;
        return {};
    }

    std::optional<conformance::ChildProcess> z3_;
    std::string_view unsent_;
    std::string received_;
};

}  // namespace

Answers askZ3(const std::string& script, std::size_t questions) {
    const auto start = Clock::now();
    Conversation conversation(script);
    Answers answers{std::vector(questions, Answer::unknown)};
    for (Answer& answer : answers.each) {
        const std::string line = conversation.nextLine();
        if (line != "sat" && line != "unsat") {
            answers.trouble = conversation.failure.empty() ? "Z3 said " + model::quote(line)
                                                           : conversation.failure;
            break;
        }
        answer = line == "sat" ? Answer::sat : Answer::unsat;
    }
    answers.seconds = std::chrono::duration<double>(Clock::now() - start).count();
    return answers;
}

}  // namespace tpe::proof
