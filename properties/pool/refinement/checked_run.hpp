#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "properties/pool/judge/judge.hpp"
#include "properties/pool/refinement/judged_run.hpp"

namespace tpe::refinement {

// One execution of a pool's scenario, on our pool or on a port.
class CheckedRun : public JudgedRun {
public:
    std::optional<Refusal> follow(std::span<const Turn> turns) final;
    // Makes the code take `step`, which the model allows in the current state. False if the code
    // cannot, or ends up in another state.
    bool take(const model::Step& step);
    // The same for a path from the initial state. Returns how many of its steps were taken.
    virtual std::size_t takeAll(std::span<const model::Step> path);

    [[nodiscard]] const Result& result() const final { return judge_.result(); }
    // Null where the model does not follow: see Setup, and after a deviation or close().
    [[nodiscard]] const judging::RefinementMapping* mapping() const { return judge_.mapping(); }

    void recordTrace() override { judge_.recordTrace(); }
    void showStatesTo(StateVisitor visit) final;

protected:
    CheckedRun(const Setup& setup, const model::Model& model)
        : judge_(setup, model, [this] { return describeThreads(); }), model_(model) {}

    // The next move of that thread of the mapping's, on the way to `step`.
    [[nodiscard]] virtual std::optional<Move> moveTowards(int thread,
                                                          const model::Step& step) const = 0;
    // Where each stands, each after a line break.
    [[nodiscard]] virtual std::string describeThreads() const = 0;

    judging::Judge judge_;

private:
    const model::Model& model_;
};

// `model` is the setup's, and both outlive the run.
std::unique_ptr<CheckedRun> startRun(const Setup& setup, const model::Model& model);

}  // namespace tpe::refinement
