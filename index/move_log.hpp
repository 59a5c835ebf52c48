// The moves that have been checked and looked up, and that the pages have yet to get.
#pragma once

#include <algorithm>
#include <span>

#include "core/pool.hpp"
#include "spatial/kernels.hpp"

namespace purview::detail {

/// It grows by blocks, so no call pays for a copy, and keeps them for the next tick.
class MoveLog {
public:
    explicit MoveLog(Pool& pool) : blocks_{&pool} {}

    /// If not, it needs `open_block`, as it does after each `clear`.
    [[nodiscard]] bool has_room() const { return next_ != end_; }
    LaneMove* reserve() { return next_++; }

    void open_block() {
        constexpr std::size_t first_block = 16;
        if (opened_ == blocks_.size()) blocks_.emplace_back(std::clamp(room_, first_block, move_batch));
        next_ = blocks_[opened_].data();
        end_ = next_ + blocks_[opened_].size();
        room_ += blocks_[opened_++].size();
    }

    [[nodiscard]] std::size_t size() const { return room_ - static_cast<std::size_t>(end_ - next_); }
    [[nodiscard]] std::size_t blocks() const { return opened_; }
    [[nodiscard]] std::span<const LaneMove> block(std::size_t index) const {
        return index + 1 == opened_ ? std::span<const LaneMove>{blocks_[index].data(), next_}
                                    : std::span<const LaneMove>{blocks_[index]};
    }

    void clear() {
        next_ = end_ = nullptr;
        opened_ = room_ = 0;
    }

private:
    LaneMove *next_ = nullptr, *end_ = nullptr;
    Vector<Vector<LaneMove>> blocks_;
    /// The blocks in use, and the moves that they have room for.
    std::size_t opened_ = 0, room_ = 0;
};

}  // namespace purview::detail
