// Takes over a program that is linked with the runtime, before any of its code runs.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "impl/race/calls/system_calls.hpp"
#include "impl/race/calls/threads.hpp"
#include "impl/race/calls/traps.hpp"
#include "impl/race/process/arena.hpp"
#include "impl/race/process/ending.hpp"
#include "impl/race/process/modules.hpp"
#include "impl/race/process/output.hpp"
#include "impl/race/process/rebirth.hpp"
#include "impl/race/process/snapshot.hpp"
#include "impl/race/process/unwind.hpp"
#include "impl/race/search/explain.hpp"
#include "impl/race/search/search.hpp"
#include "impl/race/world/accesses.hpp"

namespace tpe::race {
namespace {

using Main = int (*)(int, char**, char**);

// The arguments of __libc_start_main.
struct Launch {
    Main main;
    int count;
    char** arguments;
    void (*finishLoader)();
    void* endOfStack;
};

TPE_PER_RUN Launch launch{};
TPE_PER_RUN Context onFirstStack{};
constinit Program* program = nullptr;
constinit std::optional<engine::SavedSchedule> scheduleToReplay;

[[noreturn]] void report(Finding finding) {
    const Observations& seen = world->observations;
    std::vector<std::string>& notes = finding.result.notes;
    notes.insert(notes.end(), seen.notes.begin(), seen.notes.end());
    if (finding.result.verdict == trace::Verdict::holds && seen.mostThreads == 1) {
        notes.emplace_back("The program starts no thread.");
    }
    if (world->modes.ignoresRaces) {
        notes.emplace_back("Data races were not reported.");
    }
    finding.result.seconds = secondsSinceStart();
    if (!settings().explores && world->evidence().signal != 0) {
        output::release();
        publish(finding, settings());
        endBySignal(world->evidence().signal);
    }
    endWith(finding);
}

void searchInChild() {
    report(scheduleToReplay ? replay(*program, *scheduleToReplay, /*mayRunTwice=*/true)
                            : search(*program, settings()));
}

// On a stack of its own, while the main thread stands where the search begins.
void beginSearch() {
    if (world->failure()) {
        Finding finding = explain({.schedule = {}, .failure = world->failure()}, Recorder({}, 0));
        finding.schedule = finding.failure && settings().explores ? "v1:0" : "";
        finding.schedules = finding.failure ? 1 : 0;
        report(finding);
    }
    if (!settings().explores) {
        report(runPlainly(*program));
    }
    if (settings().isInDebugger && scheduleToReplay) {
        report(replay(*program, *scheduleToReplay, /*mayRunTwice=*/false));
    }
    arena::shareStatics();
    program->takeSnapshot(onFirstStack.stackPointer);
    constexpr std::size_t stackSize = 8 * megabyte;
    const std::uintptr_t stack = addressOf(arena::allocate(stackSize));
    runInChildren(contextOn({stack, stack + stackSize}, searchInChild), [] { armTraps(); });
}

void readSettings() {
    try {
        settings() = settingsFromEnvironment();
        suppressions() = Suppressions(settings().suppressions);
        world->modes = {.ignoresRaces = settings().ignoresRaces, .maxDelay = settings().maxDelay};
        if (settings().replay) {
            scheduleToReplay = engine::parseSavedSchedule(*settings().replay);
            world->modes = modesOf(scheduleToReplay->modes);
        }
    } catch (const std::invalid_argument& error) {
        endAbruptly(error.what(), trace::Verdict::badInput);
    }
    // They are not the program's, and differ between a search and its replay.
    char** end = environ;
    while (*end != nullptr) {
        ++end;
    }
    const auto isSetting = [](std::string_view entry) { return entry.starts_with("TPE_RACE"); };
    std::fill(std::remove_if(environ, end, isSetting), end, nullptr);
}

void requireRightLinking() {
    for (const char* const symbol : {"__tsan_init", "__libc_start_main"}) {
        if (!isRuntimeCode(addressOf(dlsym(RTLD_DEFAULT, symbol)))) {
            endAbruptly(
                "another library comes before libtpe_race. Link the program itself with "
                "tpe::race, and without -fsanitize=thread among the linker's flags",
                trace::Verdict::badInput);
        }
    }
    if (settings().explores && !hasInstrumentedModule()) {
        endAbruptly(
            "the program is linked with libtpe_race, but none of it was compiled with "
            "-fsanitize=thread. The target tpe::race has both",
            trace::Verdict::badInput);
    }
}

void prepareSystemLibraries() {
    // The program shares the unwinder, whose set-up must not be a step in some runs only.
    unwindStack();
    // putc and getc take no lock until glibc itself has started a thread.
    if (void* const enableLocks = dlsym(RTLD_DEFAULT, "_IO_enable_locks")) {
        reinterpret_cast<void (*)()>(enableLocks)();
    }
}

// It runs after every other handler, and saves the trap of the system call.
void endAfterHandlers(int status, void* /*unused*/) {
    fcloseall();
    exitProgram(Call(0), status);
}

// The loader runs it before that of any other library, even the C library's.
[[gnu::constructor]] void startRuntime(int /*count*/, char** /*arguments*/, char** environment) {
    environ = environ != nullptr ? environ : environment;
    world = new World;
    program = new Program;
    readSettings();
    requireRightLinking();
    prepareSystemLibraries();
    processId();
    handleTraps();
    if (!prepareContexts() || !ensureMapped(parentStack) || !armTraps()) {
        endAbruptly(
            "tpe::race needs glibc, and Linux 5.11 or later on x86-64 with FSGSBASE and "
            "Syscall User Dispatch");
    }
    world->setSearch(contextOn(parentStack, beginSearch));
    if (settings().explores && !settings().isInDebugger) {
        output::capture();
        setTimeLimit(hardTimeLimit(settings()));
    }
    setInProgram(true);
    on_exit(endAfterHandlers, nullptr);
}

int runMain(int /*count*/, char** /*arguments*/, char** /*environment*/) {
    Thread& thread = world->running();
    thread.function = [](void* /*unused*/) -> void* {
        std::exit(launch.main(launch.count, launch.arguments, environ));
    };
    runThreadFunction(thread);
    return 0;
}

}  // namespace

// Moves the main thread to a stack at a fixed address.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
TPE_INTERPOSE(int, __libc_start_main, Main main, int count, char** arguments, void (*init)(),
              void (*fini)(), void (*finishLoader)(), void* endOfStack) {
    setInProgram(false);
    launch = {main, count, arguments, finishLoader, endOfStack};
    rlimit limit{};
    kernel(SYS_getrlimit, RLIMIT_STACK, &limit);
    const std::size_t size =
        2 * std::clamp<std::size_t>(limit.rlim_cur, threadStackSize / 2, mainStackRange.size() / 2);
    Thread& thread = world->running();
    thread.stack = {(mainStackRange.end - size) & ~(pageSize - 1), mainStackRange.end};
    if (init != nullptr || fini != nullptr || !ensureMapped(thread.stack)) {
        endAbruptly("the program could not be started: it needs glibc 2.34 or later, and a stack");
    }
    switchContext(onFirstStack, contextOn(thread.stack, [] {
                      const auto start = TPE_REAL(__libc_start_main);
                      setInProgram(true);
                      start(runMain, launch.count, launch.arguments, nullptr, nullptr,
                            launch.finishLoader, launch.endOfStack);
                  }));
    return 0;
}

}  // namespace tpe::race
