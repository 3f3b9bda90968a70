#pragma once

#include <memory>
#include <vector>

#include "model/timers/packed_model.hpp"
#include "properties/parts/program.hpp"
#include "properties/parts/timers/scheduler_code.hpp"

namespace tpe::parts::timers {

// Holds the scheduled pool to its model. A read that the model does not have is free. Every other
// operation on a field of Java's must be the model's next, and after each step the clock, the
// queue, the futures and the calls that have ended must be the model's.
class TimersProgram final : public Program {
public:
    TimersProgram(const model::timers::Model& model, detail::World& world);

    [[nodiscard]] bool isVisible(int thread, model::part::Bytes state) const override;
    [[nodiscard]] engine::Options allowed(int thread, engine::Options options) const override;
    [[nodiscard]] std::optional<engine::Move> moveFor(
        const model::part::Step& packed) const override;
    void follow(const model::part::Step& step) override;
    void observe(const detail::Event& event) override;
    [[nodiscard]] std::string mismatch(const detail::Event& event, model::part::Bytes from,
                                       const model::part::Step& step) const override;
    void beginTeardown() override { code_.beginTeardown(); }

private:
    using Step = model::timers::Step;
    using Request = detail::platform::Request;

    // A `number` is that of refinement::WorkerHistory.
    [[nodiscard]] int numberOf(int modelThread) const;
    // Null if the model has no step for that thread of the simulator's.
    [[nodiscard]] const Step* nextStepOf(int thread) const;
    [[nodiscard]] bool begins(const Step& step, const Request& request) const;
    [[nodiscard]] bool touchesAFuture(const Request& request) const;
    [[nodiscard]] bool isAccessTaken(const detail::Event& event) const;
    [[nodiscard]] std::string differenceInState() const;
    [[nodiscard]] std::string differenceIn(int timer) const;

    const model::timers::Model& model_;
    detail::World& world_;
    SchedulerCode code_;
    // The step that was last followed, and the pool's state before it.
    Step taken_;
    model::State before_;
    // Those that lead on from it.
    std::vector<Step> steps_;
    model::Table<int, model::maxSlots> numberInSlot_;
};

}  // namespace tpe::parts::timers
