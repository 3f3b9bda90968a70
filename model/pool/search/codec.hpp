#pragma once

#include <array>
#include <vector>

#include "model/checker/system.hpp"
#include "model/pool/model.hpp"

namespace tpe::model::detail {

// Packs a state into as few bits as its scenario allows, and loses nothing.
class Codec {
public:
    explicit Codec(const Model& model);

    using Buffer = std::array<std::uint8_t, 1024>;  // Over twice what the largest state needs.
    checker::Bytes pack(const State& state, Buffer& buffer) const;
    State unpack(checker::Bytes bytes) const;

private:
    template <typename Coder, typename AnyState>
    void transfer(Coder& coder, AnyState& state) const;
    template <typename Coder, typename AnyThread>
    void transferThread(Coder& coder, AnyThread& thread) const;

    int clientCount_;
    int taskCount_;
    bool handoff_;
    std::vector<int> sizes_;  // Every value that core, max and the keep-alive can have.
    int sizeBits_;
    int taskBits_;
    int countBits_;
    int callBits_ = 0;
    int faultBits_;
    int hookFaultBits_;
    // Each is 0 where the scenario has no use for those fields.
    int keepAliveBit_;
    int closeBit_;
    int drainedBit_;
};

}  // namespace tpe::model::detail
