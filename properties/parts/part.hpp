#pragma once

#include <functional>
#include <memory>

#include "model/part/model.hpp"
#include "properties/pool/refinement/subject.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {
class World;
}  // namespace detail
}  // namespace on_sim

namespace parts {

class Program;

// A scenario of futures or of the scheduled pool, under one semantics.
struct Part {
    std::shared_ptr<const model::part::Model> model;
    std::function<std::unique_ptr<Program>(detail::World&)> start;
};

refinement::SharedSubject subjectOf(Part part);

}  // namespace parts
}  // namespace tpe
