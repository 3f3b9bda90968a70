// The C library's functions that keep their state, or their result, in one place for all threads,
// and their reentrant forms, which keep it where the caller says.

#include <ctime>

#include "impl/race/calls/call.hpp"
#include "impl/race/calls/strings.hpp"

namespace tpe::race {
namespace {

// They stand for the library's own variables. A report gives their names.
constinit char positionOfStrtok = 0;
constinit char environmentVariables = 0;

void noteEnvironment(std::uintptr_t caller, bool isWrite) {
    noteBytes(caller, &environmentVariables, 1, isWrite);
}

}  // namespace

TPE_INTERPOSE(char*, strtok, char* text, const char* delimiters) {
    noteBytes(TPE_RETURN_ADDRESS, &positionOfStrtok, 1, true);
    char* const token = TPE_REAL(strtok)(text, delimiters);
    noteString(TPE_RETURN_ADDRESS, token);
    return token;
}

TPE_INTERPOSE(char*, strtok_r, char* text, const char* delimiters, char** position) {
    noteBytes(TPE_RETURN_ADDRESS, static_cast<const void*>(position), sizeof(*position), true);
    char* const token = TPE_REAL(strtok_r)(text, delimiters, position);
    noteString(TPE_RETURN_ADDRESS, token);
    // The position moves past a delimiter only if that was overwritten.
    if (token != nullptr && *position != token + lengthOf(token)) {
        noteBytes(TPE_RETURN_ADDRESS, *position - 1, 1, true);
    }
    return token;
}

#define TPE_INTERPOSE_SHARED_RESULT(name)                                       \
    TPE_INTERPOSE(void*, name, const void* time) {                              \
        void* const result = TPE_REAL(name)(time);                              \
        noteBytes(TPE_RETURN_ADDRESS, result, result != nullptr ? 1 : 0, true); \
        return result;                                                          \
    }

TPE_INTERPOSE_SHARED_RESULT(gmtime)
TPE_INTERPOSE_SHARED_RESULT(localtime)
TPE_INTERPOSE_SHARED_RESULT(asctime)
TPE_INTERPOSE_SHARED_RESULT(ctime)

#undef TPE_INTERPOSE_SHARED_RESULT

TPE_INTERPOSE(std::tm*, gmtime_r, const std::time_t* time, std::tm* result) {
    noteBytes(TPE_RETURN_ADDRESS, time, sizeof(*time), false);
    noteBytes(TPE_RETURN_ADDRESS, result, sizeof(*result), true);
    return TPE_REAL(gmtime_r)(time, result);
}

TPE_INTERPOSE(std::tm*, localtime_r, const std::time_t* time, std::tm* result) {
    noteBytes(TPE_RETURN_ADDRESS, time, sizeof(*time), false);
    noteBytes(TPE_RETURN_ADDRESS, result, sizeof(*result), true);
    return TPE_REAL(localtime_r)(time, result);
}

TPE_INTERPOSE(int, rand_r, unsigned* seed) {
    noteBytes(TPE_RETURN_ADDRESS, seed, sizeof(*seed), true);
    return TPE_REAL(rand_r)(seed);
}

// A change of any variable may move the whole array, which getenv reads without a lock.

TPE_INTERPOSE(char*, getenv, const char* name) {
    noteEnvironment(TPE_RETURN_ADDRESS, false);
    return TPE_REAL(getenv)(name);
}

TPE_INTERPOSE(int, setenv, const char* name, const char* value, int overwrites) {
    const bool isKept = overwrites == 0 && name != nullptr && TPE_REAL(getenv)(name) != nullptr;
    noteEnvironment(TPE_RETURN_ADDRESS, !isKept);
    return TPE_REAL(setenv)(name, value, overwrites);
}

TPE_INTERPOSE(int, unsetenv, const char* name) {
    noteEnvironment(TPE_RETURN_ADDRESS, name != nullptr && TPE_REAL(getenv)(name) != nullptr);
    return TPE_REAL(unsetenv)(name);
}

TPE_INTERPOSE(int, putenv, char* assignment) {
    noteEnvironment(TPE_RETURN_ADDRESS, true);
    return TPE_REAL(putenv)(assignment);
}

TPE_INTERPOSE(int, clearenv) {
    noteEnvironment(TPE_RETURN_ADDRESS, true);
    return TPE_REAL(clearenv)();
}

}  // namespace tpe::race
