#pragma once

#include <string>

#include "model/pool/check.hpp"
#include "model/pool/model.hpp"

// States, steps and counterexamples in words.
namespace tpe::model {

std::string_view nameOf(RunState runState);  // "RUNNING"
std::string_view nameOf(Fate fate);
std::string_view nameOf(AccessKind kind);
std::string_view nameOf(Outcome outcome);

// "client0" or "worker1". Both count from 0, as places in a file do.
std::string threadName(const Model& model, int thread);

// Several lines, each indented by two spaces.
std::string describe(const Model& model, const State& state);

// What a step changed or, if it changed nothing shared, what it saw.
std::string effectOf(const Model& model, const State& from, const Step& step);

// One line: thread, action, effect.
std::string describe(const Model& model, const State& from, const Step& step);

// The property, the numbered steps, and the state that they lead to.
std::string describe(const Model& model, const Counterexample& counterexample);

}  // namespace tpe::model
