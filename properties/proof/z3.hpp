#pragma once

#include <string>
#include <vector>

namespace tpe::proof {

enum class Answer { sat, unsat, unknown };

struct Answers {
    // One for each question.
    std::vector<Answer> each;
    // Why any are unknown.
    std::string trouble{};
    double seconds = 0;
};

// Gives a script with that many questions to the program `z3`. After anything but an answer, all
// the rest are unknown. Throws if there is no such program.
Answers askZ3(const std::string& script, std::size_t questions);

}  // namespace tpe::proof
