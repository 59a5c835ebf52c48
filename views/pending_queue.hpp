// One player's pending updates of one priority, by the tick from which they are pending.
//
// Their scores grow at one rate, so that is the order of score for good. Those of one tick are a *run*. A word holds a
// slot and how many ticks later than the word before it is. A *filler* holds only ticks: a long gap, or that of an
// update that was removed. The words lie in blocks of one size, so that what one queue frees fits any other.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "views/sent_table.hpp"

namespace purview::detail {

/// What a pair's identity, tier and focus come to.
struct Priority {
    std::uint64_t weight = 1;
    std::uint32_t interval = 1;

    friend bool operator==(const Priority&, const Priority&) = default;
    friend bool operator<(const Priority& a, const Priority& b) {
        return a.weight != b.weight ? a.weight < b.weight : a.interval < b.interval;
    }
};

/// Its owner must `clear` it, unless the pool ends too.
class PendingQueue {
    struct Block;

public:
    /// A run with more updates than this is in ascending id, so that a tick can stop partway through it.
    static constexpr std::size_t longest_unsorted = 64;

    /// It holds until the next `tidy` or `clear`.
    struct Cursor {
        Block* block = nullptr;
        std::uint32_t at = 0;
        /// `none` past the end.
        Slot slot = none;
        std::uint64_t tick = 0;

        [[nodiscard]] std::uint32_t& word() const { return block->words[at]; }
    };

    explicit PendingQueue(Priority its_priority) : priority{its_priority} {}

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Whether most of its words are fillers.
    [[nodiscard]] bool is_sparse() const { return words_ > (2 * std::size_t{size_}) + 32; }

    [[nodiscard]] Cursor first() const { return size_ == 0 ? Cursor{} : seek(head_, head_at_, head_tick_); }
    [[nodiscard]] static Cursor next(const Cursor& cursor) { return seek(cursor.block, cursor.at + 1, cursor.tick); }
    void prefetch() const {
        detail::prefetch(head_, head_at_ * sizeof(std::uint32_t));
        detail::prefetch(head_, sizeof(Block) - 1);
        detail::prefetch(tail_, tail_at_ * sizeof(std::uint32_t));
    }

    /// Comes once those lines have arrived.
    void prefetch_further() const {
        if (head_ != nullptr && head_ != tail_) prefetch_range(head_->next, sizeof(Block));
    }

    /// Takes a cursor's `word`.
    void remove(std::uint32_t& word) {
        word = filler | word >> packed_slot_bits;
        --size_;
    }

    /// No other may have a later tick.
    void append(Pool& pool, Slot slot, std::uint64_t tick) {
        if (head_ == nullptr) head_tick_ = tail_tick_ = tick;
        std::uint64_t gap = tick - std::exchange(tail_tick_, tick);
        while (gap >= filler >> packed_slot_bits) [[unlikely]] {
            const auto step = static_cast<std::uint32_t>(std::min<std::uint64_t>(gap, packed_slot_mask - 1));
            push(pool, filler | step);
            gap -= step;
        }
        push(pool, static_cast<std::uint32_t>(gap) << packed_slot_bits | slot);
        ++size_;
    }

    /// Drops the fillers at the front.
    void tidy(Pool& pool) {
        if (size_ == 0) return clear(pool);
        for (std::uint32_t word = head_->words[head_at_]; word >= filler; word = head_->words[head_at_]) {
            if (word == stop) {
                drop_head(pool);
                continue;
            }
            head_tick_ += word - filler;
            ++head_at_;
            --words_;
        }
    }

    void clear(Pool& pool) {
        while (head_ != nullptr) drop_head(pool);
        *this = PendingQueue{priority};
    }

    Priority priority;

private:
    /// `stop` follows the last word of each block.
    static constexpr std::uint32_t filler = ~packed_slot_mask, stop = ~std::uint32_t{0}, block_words = 29;

    struct Block {
        std::array<std::uint32_t, block_words + 1> words;
        Block* next;
    };
    static_assert(sizeof(Block) <= 2 * cache_line);

    static Cursor seek(Block* block, std::uint32_t at, std::uint64_t tick) {
        for (;;) {
            const std::uint32_t word = block->words[at];
            if (word < filler) [[likely]]
                return {block, at, packed_slot(word), tick + (word >> packed_slot_bits)};
            if (word == stop) {
                block = block->next;
                if (block == nullptr) return {};
                at = 0;
            } else {
                tick += word - filler;
                ++at;
            }
        }
    }

    void push(Pool& pool, std::uint32_t word) {
        if (tail_at_ == block_words) {
            auto* const block = new (pool.allocate(sizeof(Block), cache_line)) Block;
            block->next = nullptr;
            (head_ == nullptr ? head_ : tail_->next) = block;
            tail_ = block;
            tail_at_ = 0;
        }
        tail_->words[tail_at_++] = word;
        tail_->words[tail_at_] = stop;
        ++words_;
    }

    void drop_head(Pool& pool) {
        pool.deallocate(std::exchange(head_, head_->next), sizeof(Block), cache_line);
        head_at_ = 0;
    }

    Block *head_ = nullptr, *tail_ = nullptr;
    /// Before the first word, and after the last.
    std::uint64_t head_tick_ = 0, tail_tick_ = 0;
    std::uint32_t head_at_ = 0, tail_at_ = block_words;
    /// Of updates, and of those and the fillers.
    std::uint32_t size_ = 0, words_ = 0;
};

}  // namespace purview::detail
