// Changes to the pages' lists of holders, logged by many workers and applied later by one worker a page.
#pragma once

#include <bit>
#include <cstdint>

#include "core/shuffle.hpp"
#include "spatial/pages.hpp"

namespace purview::detail {

class HolderLog {
    /// The page, whether it is an addition, and the player, so that sorting the words groups them.
    using Edit = std::uint64_t;
    static constexpr Edit addition = Edit{1} << 31;

public:
    /// One worker's end.
    class Inlet {
    public:
        Inlet() = default;
        void add(PageId page, PlayerSlot player) const { push(page, addition | player); }
        void remove(PageId page, PlayerSlot player) const { push(page, player); }

    private:
        friend HolderLog;
        Inlet(Shuffle<Edit>::Inlet inlet, unsigned shift) : inlet_{inlet}, shift_{shift} {}
        void push(Edit page, Edit rest) const { inlet_.push(page >> shift_, page << 32 | rest); }

        Shuffle<Edit>::Inlet inlet_;
        unsigned shift_ = 0;
    };

    /// For pages numbered below `pages`, in at most `bins`.
    HolderLog(Arena& arena, unsigned workers, std::size_t pages, std::size_t bins)
        : arena_{arena},
          shift_{static_cast<unsigned>(std::bit_width(pages / bins))},
          edits_{arena, workers, (pages >> shift_) + 1} {}

    Inlet inlet(unsigned worker) { return {edits_.inlet(worker), shift_}; }
    [[nodiscard]] std::size_t bins() const { return edits_.bins(); }
    [[nodiscard]] std::size_t size() const { return edits_.size(); }

    /// It may run for different bins at once.
    void apply(std::size_t bin, Pages& pages, Pool& pool) const;

private:
    Arena& arena_;
    unsigned shift_;
    Shuffle<Edit> edits_;
};

}  // namespace purview::detail
