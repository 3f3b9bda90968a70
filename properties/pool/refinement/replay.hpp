#pragma once

#include <functional>
#include <vector>

#include "impl/engine/segments.hpp"
#include "model/pool/model.hpp"
#include "properties/pool/refinement/result.hpp"
#include "properties/pool/refinement/subject.hpp"

namespace tpe::refinement {

using engine::Segment;

Result runSegments(const Setup& setup, const model::Model& model,
                   const std::vector<Segment>& segments);

// A simpler schedule with the same violation: the simplest that is found before `mustStop`.
Schedule shrinkSchedule(const Subject& subject, const Schedule& failing, const Violation& violation,
                        const std::function<bool()>& mustStop);

// Follows the schedule exactly, and records the trace. `limitReached` says so if the program does
// not follow it.
Result replay(const Subject& subject, const Schedule& schedule);

}  // namespace tpe::refinement
