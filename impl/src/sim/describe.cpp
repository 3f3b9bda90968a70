#include "sim/describe.hpp"

#include <string_view>

namespace tpe::inline on_sim::detail {
namespace {

const char* nameOf(const platform::Request& request) {
    using enum platform::Operation;
    switch (request.operation) {
        case begin:
            return "begin";
        case load:
            return "load";
        case store:
            return "store";
        case exchange:
            return "exchange";
        case compareExchange:
            return "compare-and-set";
        case add:
            return "add";
        case awaitChange:
            return "wait for a change";
        case lock:
            return "lock";
        case unlock:
            return "unlock";
        case reenter:
            return "lock again";
        case leaveReentry:
            return "unlock once";
        case park:
            return "wait";
        case unpark:
            return "wake";
        case readClock:
            return "read the clock";
        case spawn:
            return "start a thread";
        case join:
            return "join";
        case pickNext:
            return "pick from a set";
        case custom:
            break;
    }
    return request.label;
}

}  // namespace

std::string describe(const platform::Site& site) {
    const std::string_view path = site.file_name();
    return std::string(path.substr(path.rfind('/') + 1)) + ":" + std::to_string(site.line());
}

std::string describe(const platform::Request& request) {
    const std::string name = nameOf(request);
    return request.site.line() == 0 ? name : name + " at " + describe(request.site);
}

std::string describeLiveThreads(const World& world) {
    std::string text;
    for (const int thread : world.liveThreads()) {
        text += "\n  thread " + std::to_string(thread);
        if (!world.nameOf(thread).empty()) {
            text += " (" + world.nameOf(thread) + ")";
        }
        text += ": " + describe(world.pending(thread));
    }
    return text;
}

}  // namespace tpe::inline on_sim::detail
