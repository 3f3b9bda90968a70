#pragma once

#include <optional>
#include <string>

#include "impl/sim/world.hpp"
#include "model/part/model.hpp"
#include "properties/parts/part.hpp"

namespace tpe::parts {

// The refinement of a part's model: its scenario as code, in the simulator. The constructor spawns
// the threads. It is destroyed once all of them have ended, or never.
//
// A move of the code is one visible operation, and then all the others that any thread can make.
// It must be a step of the model, and the properties are judged on the state that both share.
class Program {
public:
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    virtual ~Program() = default;

    // Whether the operation that this live thread stands before begins a step of the model, which
    // is in `state`. A time-out, and a choice among options, are moves in any case.
    [[nodiscard]] virtual bool isVisible(int thread, model::part::Bytes state) const = 0;
    // Those of the thread's options that the scenario allows.
    [[nodiscard]] virtual engine::Options allowed(int /*thread*/, engine::Options options) const {
        return options;
    }
    // The move by which the code would take that step now. No two steps of a state have the same.
    [[nodiscard]] virtual std::optional<engine::Move> moveFor(
        const model::part::Step& step) const = 0;
    // Just before that move is made. It may throw model::OutOfWorkerSlots.
    virtual void follow(const model::part::Step& /*step*/) {}
    // After each operation, visible or not.
    virtual void observe(const detail::Event& /*event*/) {}
    // After a move that began with `event`: how the code differs from the model's step, in that
    // operation or in the state that it has come to. Empty if it does not.
    [[nodiscard]] virtual std::string mismatch(const detail::Event& event, model::part::Bytes from,
                                               const model::part::Step& step) const = 0;
    // Makes every thread end, from whatever state. It may spawn one, which then goes first.
    virtual void beginTeardown() = 0;
};

}  // namespace tpe::parts
