// Accesses that the C and C++ libraries make for the program, in code without hooks.

#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <iostream>
#include <list>
#include <set>
#include <string_view>
#include <thread>

#include "case.hpp"

namespace cases {
namespace {

// As a cache moves what was used to the end. The size stays the same.
void listSplice(bool isRight) {
    std::list<int> order{1, 2, 3};
    const auto first = order.begin();
    const auto second = std::next(first);
    underLock(
        isRight, [&] { order.splice(order.end(), order, first); },
        [&] { order.splice(order.end(), order, second); });
}

void listReverse(bool isRight) {
    std::list<int> items{1, 2, 3};
    underLock(
        isRight, [&] { items.reverse(); }, [&] { use(items.front()); });
}

void listSwap(bool isRight) {
    std::list<int> items{1};
    std::list<int> others{2};
    underLock(
        isRight, [&] { items.swap(others); }, [&] { use(items.front()); });
}

void greatestInSet(bool isRight) {
    std::set<int> items{1, 2};
    underLock(
        isRight, [&] { items.insert(0); }, [&] { use(*items.rbegin()); });
}

// The look-up never meets the node that goes.
void setErase(bool isRight) {
    std::set<int> items{1, 2, 3};
    underLock(
        isRight, [&] { items.erase(items.find(3)); }, [&] { use(*items.find(1)); });
}

template <void (*consume)(const char*)>
void textIsRead(bool isRight) {
    std::array<char, 8> text{"12 34"};
    underLock(
        isRight, [&] { text[0] = '5'; }, [&] { consume(text.data()); });
}

void byPrintf(const char* text) {
    std::printf("%-3d %% %*.1f %zu %.*s|", 1, 4, 2.0, sizeof(text), 2, text);
}

void byPuts(const char* text) {
    std::puts(text);
}

void byStream(const char* text) {
    std::cout << std::string_view(text, 2);
}

void byHash(const char* text) {
    use(static_cast<int>(std::hash<std::string_view>()({text, 2})));
}

void byWrite(const char* text) {
    use(static_cast<int>(write(STDOUT_FILENO, text, 2)));
}

// printf stops at the precision.
void printedPrefix(bool isRight) {
    std::array<char, 8> text{"12 34"};
    together({[&] { text[isRight ? 2 : 1] = '5'; }, [&] { byPrintf(text.data()); }});
}

void bufferOfRead(bool isRight) {
    std::array<int, 2> ends{};
    use(pipe(ends.data()) + static_cast<int>(write(ends[1], "x", 1)));
    char buffer = 0;
    underLock(
        isRight, [&] { use(static_cast<int>(read(ends[0], &buffer, 1))); }, [&] { use(buffer); });
}

void sharedTokens(bool isRight) {
    const auto split = [] {
        std::array<char, 8> text{"a b"};
        escape(std::strtok(text.data(), " "));
    };
    underLock(isRight, split, split);
}

void sharedCalendar(bool isRight) {
    const auto convert = [] {
        const std::time_t time = 0;
        use(std::gmtime(&time)->tm_year);
    };
    underLock(isRight, convert, convert);
}

void sharedEnvironment(bool isRight) {
    underLock(
        isRight, [] { setenv("CASE_COLOUR", "red", 1); }, [] { escape(std::getenv("CASE_SIZE")); });
}

// Neither call of the right form changes anything.
void keptEnvironment(bool isRight) {
    assert(std::getenv("CASE_COLOUR") == nullptr);
    setenv("CASE_COLOUR", "red", 1);
    together({[] { setenv("CASE_COLOUR", "blue", 0); },
              [&] { unsetenv(isRight ? "CASE_SIZE" : "CASE_COLOUR"); }});
}

void sharedSeed(bool isRight) {
    unsigned seed = 1;
    const auto draw = [&] { use(rand_r(&seed)); };
    underLock(isRight, draw, draw);
}

void sharedTimespec(bool isRight) {
    timespec last{};
    const auto touch = [&] { clock_gettime(CLOCK_MONOTONIC, &last); };
    underLock(isRight, touch, touch);
}

template <class Name>
void sharedPath(bool isRight) {
    std::filesystem::path folder = "logs";
    const Name name = "today";
    underLock(
        isRight, [&] { folder /= name; }, [&] { use(folder.empty() ? 0 : 1); });
}

// As when two threads stop one service.
template <void (std::thread::*end)()>
void threadIsEnded(bool isRight) {
    std::thread thread([] {});
    underLock(
        isRight, [&] { (thread.*end)(); }, [&] { use(thread.joinable() ? 1 : 0); });
}

// The new thread may read its own handle.
void handleOfNewThread(bool isRight) {
    static pthread_t handle;
    const auto readHandle = [](void* /*argument*/) -> void* {
        use(static_cast<int>(handle));
        return nullptr;
    };
    underLock(
        isRight, [&] { pthread_create(&handle, nullptr, readHandle, nullptr); },
        [&] { readHandle(nullptr); });
    pthread_join(handle, nullptr);
}

void sortedInPlace(bool isRight) {
    std::array<int, 3> items{3, 1, 2};
    const auto compare = [](const void* left, const void* right) {
        return *static_cast<const int*>(left) - *static_cast<const int*>(right);
    };
    underLock(
        isRight, [&] { std::qsort(items.data(), items.size(), sizeof(int), compare); },
        [&] { use(items[0]); });
}

constexpr const char* inThisFile = "library.cpp:[0-9]+";

constexpr std::array libraryTable{
    Case{"list-splice", listSplice, "data-race", inThisFile},
    Case{"list-reverse", listReverse, "data-race", inThisFile},
    Case{"list-swap", listSwap, "data-race", inThisFile},
    Case{"set-greatest", greatestInSet, "data-race", inThisFile},
    Case{"set-erase", setErase, "data-race", inThisFile},
    Case{"text-in-printf", printedPrefix, "data-race", "byPrintf"},
    Case{"text-in-puts", textIsRead<byPuts>, "data-race", inThisFile},
    Case{"text-in-stream", textIsRead<byStream>, "data-race", inThisFile},
    Case{"text-in-hash", textIsRead<byHash>, "data-race", inThisFile},
    Case{"text-in-write", textIsRead<byWrite>, "data-race", inThisFile},
    Case{"buffer-of-read", bufferOfRead, "data-race", inThisFile},
    Case{"rand_r", sharedSeed, "data-race", inThisFile},
    Case{"clock_gettime", sharedTimespec, "data-race", inThisFile},
    Case{"path-by-text", sharedPath<std::string_view>, "data-race", inThisFile},
    Case{"path-by-path", sharedPath<std::filesystem::path>, "data-race", inThisFile},
    Case{"joined-object", threadIsEnded<&std::thread::join>, "data-race", inThisFile},
    Case{"detached-object", threadIsEnded<&std::thread::detach>, "data-race", inThisFile},
    Case{"new-handle", handleOfNewThread, "data-race", inThisFile},
    Case{"qsort", sortedInPlace, "data-race", inThisFile},
    Case{"strtok", sharedTokens, "data-race", "Strtok"},
    Case{"setenv", sharedEnvironment, "data-race", "environmentVariables"},
    Case{"unsetenv", keptEnvironment, "data-race", "environmentVariables"},
    Case{"gmtime", sharedCalendar, "data-race", inThisFile},
};

}  // namespace

std::span<const Case> libraryCases() {
    return libraryTable;
}

}  // namespace cases
