#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

// Looks at another process's threads through Linux's /proc.
namespace tpe::conformance {

bool canScanThreads();

// Empty where there is no /proc.
std::vector<pid_t> processesInSession(pid_t session);

// Nothing if any thread of these processes can run. Otherwise each thread's id and counts of
// context switches. Two equal results in a row prove that all were asleep at one moment between:
// a thread that woke and slept again has switched once more.
std::optional<std::string> scanSleepingThreads(const std::vector<pid_t>& processes);

}  // namespace tpe::conformance
