#pragma once

// Where in the program something happens: a stack of calls, as one small number.

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "impl/race/process/layout.hpp"
#include "impl/race/process/unwind.hpp"

namespace tpe::race {

// 0 is the empty stack.
using Site = std::uint32_t;

// Numbers sites for a whole search.
class Sites {
public:
    Site intern(Site caller, std::uintptr_t code);
    [[nodiscard]] Stack stackOf(Site site) const;
    [[nodiscard]] std::uintptr_t codeOf(Site site) const { return nodes_[site].code; }

    // Plain accesses at these portable addresses become scheduling points.
    void setSchedulingPoints(const std::set<std::uint64_t>& addresses);
    [[nodiscard]] bool isSchedulingPoint(Site site) const { return nodes_[site].isSchedulingPoint; }

private:
    struct Node {
        std::uintptr_t code = 0;
        Site caller = 0;
        bool isSchedulingPoint = false;
    };

    Site& slotOf(Site caller, std::uintptr_t code);
    Site add(Site caller, std::uintptr_t code);
    [[nodiscard]] bool isAmongSchedulingPoints(std::uintptr_t code) const;

    std::vector<Node> nodes_ = std::vector<Node>(1);
    std::vector<Site> table_ = std::vector<Site>(1024);
    std::set<std::uint64_t> schedulingPoints_;
};

// The instrumented functions that one thread is in, and the last that it has left. An epoch is the
// memory model's, of that thread.
class Frames {
public:
    struct Ended {
        Range bytes;
        int epoch;
        // Of the call.
        Site site;
    };

    void enter(std::uintptr_t caller, std::uintptr_t stackPointer, int epoch);
    void leave(std::uintptr_t stackPointer, Range stack, int epoch, Sites& sites);
    // A frame around the address that has ended after the epoch, or null.
    [[nodiscard]] const Ended* endedAround(std::uintptr_t address, int epoch) const;
    Site siteOf(std::uintptr_t code, Sites& sites);
    void clear();

private:
    struct Entry {
        std::uintptr_t caller;
        std::uintptr_t stackPointer;
        int epoch;
        Site site;
    };

    void pop();
    Site siteOfInnermostCall(Sites& sites);

    std::vector<Entry> entries_;
    std::vector<Ended> ended_;
    // Most calls touch no shared memory, so only so many have a site yet.
    std::size_t numbered_ = 0;
};

}  // namespace tpe::race
