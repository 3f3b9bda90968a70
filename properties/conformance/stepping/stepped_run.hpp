#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "properties/conformance/stepping/adapter.hpp"
#include "properties/conformance/stepping/data_races.hpp"
#include "properties/conformance/stepping/idling.hpp"
#include "properties/conformance/stepping/kernel.hpp"
#include "properties/pool/refinement/checked_run.hpp"

namespace tpe::stepping {

// The engine's front end for a port: one run of a scenario, a stop at a time.
//
// Client i is thread i. The next thread, the owner, makes the pool, reads its gauges at rest, and
// shuts it down if the setup closes it.
class SteppedRun final : public refinement::CheckedRun {
public:
    SteppedRun(Adapter& adapter, const refinement::Setup& setup, const model::Model& model);

    const engine::Event& step(engine::Move move) override;
    std::size_t takeAll(std::span<const model::Step> path) override;

private:
    enum class Phase { creating, configuring, watching, running, measuring, over };

    // What a client or a task has yet to call. A task makes its calls at its stop `end`.
    struct Script {
        std::span<const model::Call> calls;
        const Stop* stopAfter = nullptr;
    };

    [[nodiscard]] std::optional<engine::Move> moveTowards(int thread,
                                                          const model::Step& step) const override;
    [[nodiscard]] std::string describeThreads() const override;

    // stepped_run.cpp: the course of a run.
    void advance();
    void findMoves();
    [[nodiscard]] bool isDull(int thread, const engine::Operation& operation) const;
    void beginScenario();
    void watch(bool hasTerminated);
    void comeToRest();
    void judgeRest(const judging::Gauges& gauges);
    void close();
    void callAsOwner(Phase phase, std::string keys);
    void callAlone(Phase phase, std::string keys);
    void endOwnersCall(const Stop& stop);

    // steps.cpp: one move.
    judging::Event perform(engine::Move move);
    judging::Event beginCall(int thread);
    judging::Event operate(engine::Move move);
    const Stop& resume(int thread, std::string_view keys);
    void observe(const judging::Event& event);
    void readNotes(int thread, const Stop& stop);
    void arrive(int thread, const Stop& stop);
    void goOnWithScript(int thread);
    void endCall(int thread, const Stop& stop);
    void giveBack(int thread, const Stop& stop);
    void requireExpected(const std::string& who, const Stop& stop, bool isExpected);

    [[nodiscard]] const model::Scenario& scenario() const { return setup_.scenario; }
    [[nodiscard]] const judging::History& history() const { return judge_.history(); }
    [[nodiscard]] bool isOwnersOwnCall(int thread) const {
        return thread == owner_ && phase_ != Phase::running;
    }

    Adapter& adapter_;
    const refinement::Setup& setup_;
    const model::Model& model_;
    int owner_;
    Kernel kernel_;
    Idling idling_;
    DataRaces races_;
    engine::Event event_;
    Phase phase_ = Phase::creating;
    // For each thread, the innermost last.
    std::map<int, std::vector<Script>> scripts_;
    std::string ownersKeys_;
    // How many more moves the owner may make in this call without the scheduler.
    int ownersFreeMoves_ = 0;
    // Of its call, and where that began.
    Stretch ownersStretch_ = 0;
    std::size_t ownersStart_ = 0;
    model::Call closingCall_;
    bool isClosing_ = false;
    bool watchesTerminatedPool_ = false;
    // Whether a wait is kept from timing out once more, and whether such a one is short.
    bool holdsBackAWait_ = false;
    bool holdsBackAPoll_ = false;
    bool isStill_ = true;
};

}  // namespace tpe::stepping
