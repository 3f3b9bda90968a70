#pragma once

#include "properties/parts/part.hpp"
#include "properties/parts/program.hpp"
#include "properties/pool/refinement/judged_run.hpp"

namespace tpe::parts {

// One execution of a part's scenario, beside its model. Every move that the code could make must
// be a step of the model, and the run ends where one is not.
class LockstepRun final : public refinement::JudgedRun {
public:
    // The part outlives the run.
    explicit LockstepRun(const Part& part);
    ~LockstepRun() override;

    const engine::Event& step(engine::Move move) override;
    std::optional<refinement::Refusal> follow(std::span<const refinement::Turn> turns) override;

    [[nodiscard]] const refinement::Result& result() const override { return result_; }
    void recordTrace() override { isTracing_ = true; }
    void showStatesTo(StateVisitor visit) override;

private:
    using Step = model::part::Step;

    detail::Event perform(engine::Move move);
    [[nodiscard]] std::optional<engine::Move> silentMoveOf(int thread) const;
    // Returns what went wrong, if anything did.
    std::string makeSilentMoves();
    // Judges the state that the run has come to, and finds its moves.
    void arrive(std::string deviation);
    // Returns how they differ from the model's steps, if they do.
    std::string findMoves();
    [[nodiscard]] const Step* stepFor(engine::Move move) const;
    [[nodiscard]] std::string describeSteps() const;
    void record(model::part::PropertyMask violated, bool isAtRest);

    const model::part::Model& model_;
    detail::World world_;
    std::unique_ptr<Program> program_;
    model::part::Packed state_;
    // Those that the model can take from there.
    std::vector<Step> steps_;
    detail::Event event_;
    refinement::Result result_;
    StateVisitor visitState_;
    bool isTracing_ = false;
};

}  // namespace tpe::parts
