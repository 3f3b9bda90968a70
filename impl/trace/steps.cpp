#include "impl/trace/steps.hpp"

#include <cstddef>
#include <utility>

namespace tpe::trace {

std::string joined(const std::string& first, const char* separator, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + separator + second;
}

bool StepList::continuesWith(const Step& step) const {
    return !steps_.empty() && steps_.back().thread == step.thread &&
           steps_.back().action == step.action && steps_.back().source == step.source;
}

void StepList::add(Step step) {
    repeatedEffect_ = step.effect;
    repeats_ = 1;
    steps_.push_back(std::move(step));
}

void StepList::addOrCount(Step step) {
    if (continuesWith(step) && step.effect == repeatedEffect_) {
        const std::string times = std::to_string(++repeats_);
        steps_.back().effect = joined(repeatedEffect_, " ", "(" + times + " times)");
    } else {
        add(std::move(step));
    }
}

void StepList::extendLast(const std::string& effect) {
    steps_.back().effect = joined(steps_.back().effect, ", ", effect);
    repeatedEffect_ = steps_.back().effect;
    repeats_ = 1;
}

void omitEarlySteps(Counterexample& counterexample) {
    constexpr std::ptrdiff_t mostStepsShown = 200;
    std::vector<Step>& steps = counterexample.steps;
    if (const std::ptrdiff_t surplus = std::ssize(steps) - mostStepsShown; surplus > 0) {
        counterexample.omittedSteps += static_cast<std::size_t>(surplus);
        steps.erase(steps.begin(), steps.begin() + surplus);
    }
}

}  // namespace tpe::trace
