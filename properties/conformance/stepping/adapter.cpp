#include "properties/conformance/stepping/adapter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "properties/conformance/command/port.hpp"
#include "properties/conformance/stepping/stepped_run.hpp"

namespace tpe::stepping {

using conformance::AdapterFailure;

template <class Talk>
decltype(auto) Adapter::guarded(const Talk& talk) {
    try {
        return talk();
    } catch (const conformance::AdapterHung& failure) {
        fail(failure.what(), /*hung=*/true);
    } catch (const AdapterFailure& failure) {
        fail(failure.what());
    } catch (const model::BadInput& error) {
        fail("printed a line that is no stop (logs go to stderr): " +
             model::jsonString(error.what()));
    }
}

Adapter::Adapter(conformance::SessionOptions options, std::string name,
                 std::vector<std::string> words)
    : options_(std::move(options)), name_(std::move(name)), words_(std::move(words)) {
    guarded([this] { hello_ = session_.emplace(options_).port(); });
    if (!hello_.stepping) {
        fail("cannot step: its hello line has no \"stepping\"");
    }
}

void Adapter::fail(const std::string& what, bool hung) {
    session_.reset();
    throw refinement::PortFailure(conformance::describeFailure(name_, AdapterFailure(what)), hung);
}

std::unique_ptr<refinement::CheckedRun> Adapter::start(const refinement::Setup& setup,
                                                       const model::Model& model) {
    constexpr std::size_t mostParsedLines = 50'000;
    if (parsed_.size() > mostParsedLines) {
        parsed_.clear();
    }
    if (setup.scenario != scenario_) {
        scenario_ = setup.scenario;
        linesOfStretch_.clear();
        changedObjects_.clear();
    }
    guarded([this] { beginRun(); });
    sent_.clear();
    asked_ = 0;
    return std::make_unique<SteppedRun>(*this, setup, model);
}

// A process that has been sent lines in vain may have made anything of them.
void Adapter::beginRun() {
    if (!session_ || asked_ < sent_.size() || runsOfProcess_ == hello_.stepping->runsPerProcess) {
        runsOfProcess_ = 0;
        session_.emplace(options_);
    }
    session_->post(fmt::format("{{\"run\":{}}}\n", ++runsOfProcess_));
}

void Adapter::sendAhead(std::span<const Stretch> stretches) {
    constexpr int mostWrongForecasts = 3;
    if (asked_ < sent_.size() || wrongForecasts_ >= mostWrongForecasts || options_.echo) {
        return;
    }
    for (const Stretch stretch : stretches) {
        const auto known = linesOfStretch_.find(stretch);
        if (known == linesOfStretch_.end() || !known->second) {
            break;
        }
        sent_ += *known->second;
    }
    session_->post(std::string_view(sent_).substr(asked_));
}

void Adapter::remember(Stretch stretch, std::size_t start) {
    const std::string_view lines = std::string_view(sent_).substr(start, asked_ - start);
    const auto [known, isNew] = linesOfStretch_.try_emplace(stretch, lines);
    if (known->second != lines) {
        known->second.reset();
    }
}

void Adapter::takeBackForecast() {
    ++wrongForecasts_;
    beginRun();
    sent_.resize(asked_);
    session_->post(sent_);
    for (auto lines = std::ranges::count(sent_, '\n'); lines > 0; --lines) {
        session_->nextLine();
    }
}

std::string Adapter::answerTo(std::string_view line) {
    if (asked_ < sent_.size() && std::string_view(sent_).substr(asked_).starts_with(line)) {
        try {
            std::string answer = session_->nextLine();
            asked_ += line.size();
            return answer;
        } catch (const AdapterFailure&) {
            // Expected: a later line of the forecast may be to blame. If not, it will fail again.
        }
    }
    if (asked_ < sent_.size()) {
        takeBackForecast();
    }
    sent_ += line;
    asked_ = sent_.size();
    session_->post(line);
    return session_->nextLine();
}

const Stop& Adapter::ask(std::string_view line) {
    return guarded([&]() -> const Stop& {
        std::string answer = answerTo(line);
        if (const auto known = parsed_.find(answer); known != parsed_.end()) {
            return known->second;
        }
        Stop stop = parseStop(answer);
        return parsed_.emplace(std::move(answer), std::move(stop)).first->second;
    });
}

std::vector<std::string> Adapter::lacks(const refinement::Setup& setup) const {
    const model::Scenario& scenario = setup.scenario;
    const bool isBounded = scenario.pool.queue == model::QueueKind::bounded;
    std::set<std::string> needs{
        fmt::format("queue {}", isBounded ? "bounded" : nameOf(scenario.pool.queue)),
        fmt::format("policy {}", nameOf(scenario.pool.policy))};
    for (const model::Call& call : scenario.allCalls()) {
        if (call.kind < model::CallKind::close) {
            needs.insert(fmt::format("call {}", nameOf(call.kind)));
        }
        if (call.kind > model::CallKind::prestartCoreThread) {
            needs.insert(fmt::format("stepped {}", nameOf(call.kind)));
        }
    }
    for (const model::TaskSpec& task : scenario.tasks) {
        if (!task.calls.empty()) {
            needs.insert("stepped callsInTasks");
        }
        if (task.behaviour == model::TaskBehaviour::cancelled) {
            needs.insert("stepped purge");
        }
    }
    const bool hasTwoSizes = scenario.pool.core != scenario.pool.max ||
                             needs.contains("call setCorePoolSize") ||
                             needs.contains("call setMaximumPoolSize");
    const bool aTaskBlocks = std::ranges::count(scenario.tasks, model::TaskBehaviour::blocks,
                                                &model::TaskSpec::behaviour) > 0;
    for (const auto& [isNeeded, feature] :
         {std::pair{scenario.pool.allowCoreThreadTimeOut, "call allowCoreThreadTimeOut"},
          {scenario.faults.threadFactory > 0, "fault threadFactory"},
          {scenario.faults.threadStart > 0, "fault threadStart"},
          {scenario.faults.beforeExecute > 0, "fault beforeExecute"},
          {scenario.faults.afterExecute > 0, "fault afterExecute"},
          {scenario.faults.terminated > 0, "fault terminated"},
          {aTaskBlocks, "interrupts"},
          {hello_.habits.fixedSize && hasTwoSizes, "second size"}}) {
        if (isNeeded) {
            needs.insert(feature);
        }
    }
    std::erase_if(needs, [this](const std::string& feature) { return has(feature); });
    return {needs.begin(), needs.end()};
}

}  // namespace tpe::stepping
