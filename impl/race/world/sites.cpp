#include "impl/race/world/sites.hpp"

#include <algorithm>

#include "impl/race/process/kernel.hpp"
#include "impl/race/process/modules.hpp"

namespace tpe::race {
namespace {

// A recursion can have more paths than there is memory. Later ones keep their last frame only.
constexpr std::size_t mostSites = 2'000'000;
constexpr std::size_t deepestStack = 96;
constexpr std::size_t mostEndedFrames = 512;

// From the hook's own frame up to the return address. Empty if that is not found.
Range bytesOfFrame(std::uintptr_t bottom, std::uintptr_t returnAddress, Range stack) {
    for (std::uintptr_t top = bottom; stack.contains(top) && top - bottom < megabyte;
         top += sizeof(top)) {
        if (*pointerTo<std::uintptr_t>(top) == returnAddress) {
            return {bottom, top};
        }
    }
    return {};
}

}  // namespace

Site& Sites::slotOf(Site caller, std::uintptr_t code) {
    const std::size_t mask = table_.size() - 1;
    std::size_t index = ((code ^ (std::uint64_t{caller} << 24)) * 0x9e3779b97f4a7c15) >> 40;
    for (;; ++index) {
        Site& slot = table_[index & mask];
        if (slot == 0 || (nodes_[slot].code == code && nodes_[slot].caller == caller)) {
            return slot;
        }
    }
}

Site Sites::intern(Site caller, std::uintptr_t code) {
    if (const Site known = slotOf(caller, code); known != 0) [[likely]] {
        return known;
    }
    const Site plain = nodes_.size() >= mostSites ? slotOf(0, code) : 0;
    return plain != 0 ? plain : add(nodes_.size() >= mostSites ? 0 : caller, code);
}

Site Sites::add(Site caller, std::uintptr_t code) {
    if (2 * nodes_.size() > table_.size()) {
        table_.assign(2 * table_.size(), 0);
        for (Site site = 1; site < nodes_.size(); ++site) {
            slotOf(nodes_[site].caller, nodes_[site].code) = site;
        }
    }
    Site& slot = slotOf(caller, code);
    slot = static_cast<Site>(nodes_.size());
    nodes_.push_back({code, caller, isAmongSchedulingPoints(code)});
    return slot;
}

Stack Sites::stackOf(Site site) const {
    Stack stack;
    for (; site != 0 && stack.size() < deepestStack; site = nodes_[site].caller) {
        if (!isRuntimeCode(nodes_[site].code)) {
            stack.push_back(nodes_[site].code);
        }
    }
    return stack;
}

bool Sites::isAmongSchedulingPoints(std::uintptr_t code) const {
    return !schedulingPoints_.empty() && code != 0 &&
           schedulingPoints_.contains(portableAddressOf(code));
}

void Sites::setSchedulingPoints(const std::set<std::uint64_t>& addresses) {
    schedulingPoints_ = addresses;
    for (Node& node : nodes_) {
        node.isSchedulingPoint = isAmongSchedulingPoints(node.code);
    }
}

void Frames::enter(std::uintptr_t caller, std::uintptr_t stackPointer, int epoch) {
    // A longjmp has left those.
    while (!entries_.empty() && entries_.back().stackPointer <= stackPointer) {
        pop();
    }
    entries_.push_back({caller, stackPointer, epoch, 0});
}

void Frames::leave(std::uintptr_t stackPointer, Range stack, int epoch, Sites& sites) {
    constexpr std::size_t roomOfHooks = 256;
    if (entries_.empty()) {
        return;
    }
    // Within one epoch it has handed its variables to no other thread.
    if (const Entry& entry = entries_.back(); entry.epoch != epoch) {
        const Range bytes = bytesOfFrame(entry.stackPointer, entry.caller, stack);
        // After a switch of stacks, the entry may be that of another function.
        if (stackPointer + roomOfHooks >= bytes.begin && stackPointer <= bytes.end) {
            if (ended_.size() == mostEndedFrames) {
                ended_.erase(ended_.begin(), ended_.begin() + mostEndedFrames / 2);
            }
            ended_.push_back({bytes, epoch, siteOfInnermostCall(sites)});
        }
    }
    pop();
}

void Frames::pop() {
    entries_.pop_back();
    numbered_ = std::min(numbered_, entries_.size());
}

const Frames::Ended* Frames::endedAround(std::uintptr_t address, int epoch) const {
    for (auto frame = ended_.rbegin(); frame != ended_.rend() && frame->epoch > epoch; ++frame) {
        if (frame->bytes.contains(address)) {
            return &*frame;
        }
    }
    return nullptr;
}

Site Frames::siteOfInnermostCall(Sites& sites) {
    Site caller = numbered_ > 0 ? entries_[numbered_ - 1].site : 0;
    for (; numbered_ < entries_.size(); ++numbered_) {
        Entry& entry = entries_[numbered_];
        caller = entry.site = sites.intern(caller, entry.caller);
    }
    return caller;
}

Site Frames::siteOf(std::uintptr_t code, Sites& sites) {
    return sites.intern(siteOfInnermostCall(sites), code);
}

void Frames::clear() {
    entries_.clear();
    ended_.clear();
    numbered_ = 0;
}

}  // namespace tpe::race
