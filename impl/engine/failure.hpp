#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace tpe::engine {

enum class FailureKind {
    assertion,
    exception,
    crash,
    // The program ended with a status other than 0.
    exit,
    deadlock,
    livelock,
    dataRace,
    useAfterFree,
    // A call that the primitive's contract forbids.
    misuse,
    // The run shows nothing about the program, for the reason in the message.
    inconclusive,
};

inline std::string nameOf(FailureKind kind) {
    constexpr std::array names{"assertion", "exception",   "crash",     "exit",
                               "deadlock",  "livelock",    "data race", "use after free",
                               "misuse",    "inconclusive"};
    return names.at(static_cast<std::size_t>(kind));
}

// Why a run ended early.
struct Failure {
    FailureKind kind{};
    // Tells failures of one kind apart, such as by the address of an assertion.
    std::uintptr_t code = 0;
    // For people. It may differ from run to run, so nothing compares it.
    std::string message{};

    [[nodiscard]] bool isSameAs(const Failure& other) const {
        return kind == other.kind && code == other.code;
    }
};

}  // namespace tpe::engine
