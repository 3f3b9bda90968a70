// `PROGRAM right/NAME` or `PROGRAM wrong/NAME` runs a case, and `PROGRAM --list` prints the table.

#include <cstdio>
#include <cstring>
#include <mutex>
#include <thread>
#include <vector>

#include "case.hpp"

namespace cases {

void together(std::initializer_list<Action> actions) {
    std::vector<std::thread> threads(actions.begin(), actions.end());
    for (std::thread& thread : threads) {
        thread.join();
    }
}

void underLock(bool isRight, Action first, Action second) {
    std::mutex mutex;
    const auto run = [&](Action action) {
        std::unique_lock locked(mutex, std::defer_lock);
        if (isRight) {
            locked.lock();
        }
        action();
    };
    together({[&] { run(first); }, [&] { run(second); }});
}

void use(int value) {
    asm volatile("" : : "r"(value) : "memory");
}

void escape(const void* address) {
    asm volatile("" : : "r"(address) : "memory");
}

}  // namespace cases

int main(int argc, char** argv) {
    using namespace cases;
    const char* const request = argc == 2 ? argv[1] : "";
    const char* const slash = std::strchr(request, '/');
    const bool lists = std::strcmp(request, "--list") == 0;
    for (const auto table :
         {copyCases, extentCases, failureCases, galleryCases, libraryCases, lifetimeCases,
          litmusCases, posixCases, processCases, serviceCases, standardCases, streamCases}) {
        for (const Case& each : table()) {
            if (lists) {
                std::printf("right/%s holds\n", each.name);
                std::printf("wrong/%s %s %s\n", each.name, each.outcome, each.says);
            } else if (slash != nullptr && std::strcmp(each.name, slash + 1) == 0) {
                each.body(request[0] == 'r');
                return 0;
            }
        }
    }
    return lists ? 0 : 2;
}
