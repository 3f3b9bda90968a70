#pragma once

#include <cstddef>
#include <vector>

namespace tpe::model::checker {

// An array that grows a block at a time, so that it never needs twice its size to grow.
template <typename Value>
class BlockArray {
public:
    void push(const Value& value) {
        if (size_ % blockSize == 0) {
            blocks_.emplace_back().reserve(blockSize);
        }
        blocks_.back().push_back(value);
        ++size_;
    }
    const Value& operator[](std::size_t index) const {
        return blocks_[index / blockSize][index % blockSize];
    }
    std::size_t size() const { return size_; }
    std::size_t memory() const { return size_ * sizeof(Value); }

private:
    static constexpr std::size_t blockSize = std::size_t{1} << 16;

    std::vector<std::vector<Value>> blocks_;
    std::size_t size_ = 0;
};

}  // namespace tpe::model::checker
