// One player's pending updates of one grade, by the tick from which they are pending and then by id.
//
// Their scores grow at one rate, so that order is the order of score for good. A word holds a slot and how many ticks
// later than the word before it is. A *filler* holds only ticks: a long gap, or that of an update that was removed.
#pragma once

#include <compare>
#include <cstdint>

#include "views/sent_table.hpp"

namespace purview::detail {

/// What a pair's identity, tier and focus come to.
struct Grade {
    std::uint64_t weight = 1;
    std::uint32_t interval = 1;

    friend bool operator==(const Grade&, const Grade&) = default;
    friend bool operator<(const Grade& a, const Grade& b) {
        return a.weight != b.weight ? a.weight < b.weight : a.interval < b.interval;
    }
};

class PendingQueue {
public:
    /// It holds until the next `append`, `tidy` or `clear`.
    struct Cursor {
        std::uint32_t at = 0;
        /// `none` past the end.
        Slot slot = none;
        std::uint64_t tick = 0;
    };

    PendingQueue(Pool& pool, Grade its_grade) : grade{its_grade}, words_{&pool} {}

    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Whether most of its words are fillers.
    [[nodiscard]] bool is_sparse() const { return words_.size() - head_ > (2 * std::size_t{size_}) + 16; }

    [[nodiscard]] Cursor first() const { return seek(head_, head_tick_); }
    [[nodiscard]] Cursor next(const Cursor& cursor) const { return seek(cursor.at + 1, cursor.tick); }

    void remove(const Cursor& cursor) {
        words_[cursor.at] = filler | words_[cursor.at] >> packed_slot_bits;
        --size_;
    }

    /// It must come after all the others.
    void append(Slot slot, std::uint64_t tick) {
        if (words_.empty()) head_tick_ = tail_tick_ = tick;
        std::uint64_t gap = tick - std::exchange(tail_tick_, tick);
        while (gap >= filler >> packed_slot_bits) {
            const auto step = static_cast<std::uint32_t>(std::min<std::uint64_t>(gap, packed_slot_mask));
            push(filler | step);
            gap -= step;
        }
        push(static_cast<std::uint32_t>(gap) << packed_slot_bits | slot);
        ++size_;
    }

    /// Drops the fillers at the front, and gives back what is spare.
    void tidy() {
        for (; head_ < words_.size() && words_[head_] >= filler; ++head_) head_tick_ += words_[head_] - filler;
        if (words_.capacity() > (2 * (words_.size() - head_)) + 32) make_room();
    }

    void clear() {
        words_.clear();
        head_ = size_ = 0;
    }

    Grade grade;

private:
    static constexpr std::uint32_t filler = ~packed_slot_mask;

    [[nodiscard]] Cursor seek(std::uint32_t at, std::uint64_t tick) const {
        for (; at < words_.size(); ++at) {
            const std::uint32_t word = words_[at];
            if (word < filler) return {at, word & packed_slot_mask, tick + (word >> packed_slot_bits)};
            tick += word - filler;
        }
        return {};
    }

    void push(std::uint32_t word) {
        if (words_.size() == words_.capacity()) [[unlikely]]
            make_room();
        words_.push_back(word);
    }

    /// Moves the words to the front, with room for an eighth more. Doubling would cost up to 8 bytes for each.
    void make_room() {
        words_.erase(words_.begin(), words_.begin() + std::exchange(head_, 0));
        const std::size_t room = words_.size() + (words_.size() / 8) + 8;
        if (words_.capacity() > room + (room / 2)) words_.shrink_to_fit();
        if (words_.capacity() < words_.size() + (words_.size() / 16) + 4) words_.reserve(room);
    }

    Vector<std::uint32_t> words_;
    std::uint32_t head_ = 0, size_ = 0;
    /// Before the word at `head_`, and after the last.
    std::uint64_t head_tick_ = 0, tail_tick_ = 0;
};

}  // namespace purview::detail
