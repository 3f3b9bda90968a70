#pragma once

// For those who put a run into words.

#include <string>
#include <vector>

#include "impl/trace/trace.hpp"

namespace tpe::trace {

// The separator stands only between two texts that are not empty.
std::string joined(const std::string& first, const char* separator, const std::string& second);

// The steps of a run, in which a call that does the same again takes no more lines.
class StepList {
public:
    // Whether the last step is by the same thread, with the same action at the same source.
    [[nodiscard]] bool continuesWith(const Step& step) const;

    void add(Step step);
    // Counts it into the last step's effect, as "(3 times)", if it repeats that step.
    void addOrCount(Step step);
    // Adds to the last step's effect.
    void extendLast(const std::string& effect);

    [[nodiscard]] std::vector<Step>& steps() { return steps_; }

private:
    std::vector<Step> steps_;
    // Of the last step.
    std::string repeatedEffect_;
    int repeats_ = 1;
};

// Leaves out all but the last steps of a long run, and counts them among the omitted.
void omitEarlySteps(Counterexample& counterexample);

}  // namespace tpe::trace
