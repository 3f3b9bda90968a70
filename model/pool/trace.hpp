#pragma once

#include "impl/trace/trace.hpp"
#include "model/pool/check.hpp"
#include "model/pool/model.hpp"
#include "model/result/traced_check.hpp"

// The model's runs as traces.
namespace tpe::model {

trace::Step traceOf(const Model& model, const State& from, const Step& step);
TracedCounterexample traceOf(const Model& model, const Counterexample& counterexample);
TracedCheck traceOf(const Model& model, const CheckResult& checked);

}  // namespace tpe::model
