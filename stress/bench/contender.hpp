#pragma once

#include <functional>
#include <optional>
#include <string>

#include "stress/bench/workload.hpp"

namespace tpe::bench {

struct Contender {
    std::string name;
    // Nothing for work that it has no means for. Throws WrongResult.
    std::function<std::optional<Sample>(const Job&)> measure;
};

Contender tpeContender();
// Starts a JVM when it is first needed, for each number of cores that this process may use.
Contender jdkContender();
Contender mutexContender();
Contender asioContender();
Contender tbbContender();
Contender moodycamelContender();
Contender boostThreadContender();

}  // namespace tpe::bench
