#pragma once

#include <memory>
#include <optional>

#include "impl/sim/world.hpp"
#include "properties/pool/refinement/checked_run.hpp"
#include "properties/pool/refinement/field_monitor.hpp"
#include "properties/pool/refinement/program.hpp"

namespace tpe::refinement {

// One execution of a scenario on our own pool, in the simulator.
//
// Under Queues::atomic a move is one operation that the model can see. The operations in between
// touch nothing that is checked, and are made at once.
class Run final : public CheckedRun {
public:
    // `model` is the setup's, and both outlive the run.
    Run(const Setup& setup, const model::Model& model);
    ~Run() override;

    const engine::Event& step(Move move) override;

    void recordTrace() override {
        CheckedRun::recordTrace();
        program_->findCallSites();
    }

private:
    [[nodiscard]] std::optional<Move> moveTowards(int thread,
                                                  const model::Step& step) const override;
    [[nodiscard]] int optionTowards(int thread, const model::Access& access) const;
    [[nodiscard]] std::string describeThreads() const override;

    detail::Event perform(Move move, bool isSilent);
    [[nodiscard]] bool isJoining(int number) const;
    [[nodiscard]] engine::Options optionsHeldBack(int thread) const;
    [[nodiscard]] std::optional<Move> silentMoveOf(int thread) const;
    void makeSilentMoves();
    void findMoves();
    void judgeAtRest();
    void beginClose();

    const Setup& setup_;
    bool showsKeepAlive_;
    detail::World world_;
    std::unique_ptr<Program> program_;
    FieldMonitor fields_;
    detail::Event event_;
    bool closing_ = false;
};

}  // namespace tpe::refinement
