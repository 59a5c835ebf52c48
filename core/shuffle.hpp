// Hands records from many producers to many consumers without a lock.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

#include "core/arena.hpp"
#include "core/hints.hpp"

namespace purview::detail {

/// In one parallel step producers push records to bins; in the next, each bin has one reader, who thereby
/// owns whatever the bin stands for. A bin keeps the order of the producers, and within each that of the pushes.
template <class Record>
class Shuffle {
    struct Block {
        Block* next;
        std::size_t capacity;
        Record* records() { return reinterpret_cast<Record*>(this + 1); }
    };
    struct Stream {
        Record* cursor = nullptr;
        Record* end = nullptr;
        Block* first = nullptr;
        Block* last = nullptr;
        /// The records that its blocks have room for.
        std::size_t capacity = 0;

        [[nodiscard]] std::size_t size() const { return capacity - static_cast<std::size_t>(end - cursor); }
    };

public:
    /// In bytes.
    static constexpr std::size_t smallest_block = 256, largest_block = 8192;

    /// One producer's end.
    class Inlet {
    public:
        Inlet() = default;

        /// The record stays where it is.
        Record* push(std::size_t bin, const Record& record) const { return std::construct_at(reserve(bin), record); }
        /// Room for one record, which the caller fills in.
        [[nodiscard]] Record* reserve(std::size_t bin) const {
            Stream& stream = streams_[bin];
            if (stream.cursor == stream.end) [[unlikely]]
                extend(stream, *arena_, first_block_);
            // The hardware follows too few streams to do this itself.
            prefetch_to_write(stream.cursor, 2 * cache_line);
            return stream.cursor++;
        }

    private:
        friend Shuffle;
        Inlet(Arena& arena, Stream* streams, std::size_t first_block)
            : arena_{&arena}, streams_{streams}, first_block_{first_block} {}

        [[gnu::noinline]] static void extend(Stream& stream, Arena& arena, std::size_t first_block) {
            const std::size_t last = stream.last == nullptr ? 0 : stream.last->capacity * sizeof(Record);
            const std::size_t bytes = std::clamp(round_up(2 * last, smallest_block), first_block, largest_block);
            auto* block = new (arena.allocate(bytes)) Block{nullptr, (bytes - sizeof(Block)) / sizeof(Record)};
            (stream.last == nullptr ? stream.first : stream.last->next) = block;
            stream = {block->records(), block->records() + block->capacity, stream.first, block,
                      stream.capacity + block->capacity};
        }

        Arena* arena_ = nullptr;
        Stream* streams_ = nullptr;
        std::size_t first_block_ = smallest_block;
    };

    Shuffle(Arena& arena, std::size_t producers, std::size_t bins)
        : arena_{arena},
          bins_{bins},
          row_{bins + divide_up(cache_line, sizeof(Stream))},
          streams_{arena.array<Stream>(producers * row_)} {
        std::uninitialized_value_construct(streams_.begin(), streams_.end());
    }

    [[nodiscard]] std::size_t bins() const { return bins_; }
    [[nodiscard]] std::size_t size() const {
        std::size_t count = 0;
        for (const Stream& stream : streams_) count += stream.size();
        return count;
    }
    [[nodiscard]] std::size_t size(std::size_t bin) const {
        std::size_t count = 0;
        for (std::size_t at = bin; at < streams_.size(); at += row_) count += streams_[at].size();
        return count;
    }
    /// `expected` is about how many records it will push to each bin.
    Inlet inlet(std::size_t producer, std::size_t expected = 1) {
        return {arena_, &streams_[producer * row_],
                std::min(round_up(expected * sizeof(Record), smallest_block), largest_block)};
    }

    /// Calls `visit` with one span of records after another.
    template <class Visit>
    void drain(std::size_t bin, Visit visit) const {
        for (std::size_t at = bin; at < streams_.size(); at += row_) {
            const Stream& stream = streams_[at];
            for (Block* block = stream.first; block != nullptr; block = block->next) {
                prefetch_range(block->next, block->next == nullptr ? 0 : 4 * cache_line);
                Record* const end = block == stream.last ? stream.cursor : block->records() + block->capacity;
                visit(std::span<const Record>{block->records(), end});
            }
        }
    }

    /// A bin's records in one array, which lives in the arena.
    [[nodiscard]] std::span<Record> gather(std::size_t bin) const {
        const std::span<Record> all = arena_.array<Record>(size(bin));
        Record* next = all.data();
        drain(bin, [&](std::span<const Record> records) {
            next = std::uninitialized_copy_n(records.data(), records.size(), next);
        });
        return all;
    }

private:
    Arena& arena_;
    std::size_t bins_;
    /// The streams of one producer, padded so that no two share a cache line.
    std::size_t row_;
    std::span<Stream> streams_;
};

}  // namespace purview::detail
