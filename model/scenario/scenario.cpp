#include "model/scenario/scenario.hpp"

#include <algorithm>

namespace tpe::model {

std::vector<Call> Scenario::allCalls() const {
    std::vector<Call> all;
    for (const std::vector<Call>& calls : threads) {
        all.insert(all.end(), calls.begin(), calls.end());
    }
    for (const TaskSpec& task : tasks) {
        all.insert(all.end(), task.calls.begin(), task.calls.end());
    }
    return all;
}

bool Scenario::makesCall(CallKind kind) const {
    return std::ranges::count(allCalls(), kind, &Call::kind) > 0;
}

}  // namespace tpe::model
