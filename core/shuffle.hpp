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
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a record may be a pointer
    static constexpr std::size_t record_size = sizeof(Record);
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
        void append(void* room, std::size_t bytes) {
            auto* const block = new (room) Block{nullptr, (bytes - sizeof(Block)) / record_size};
            (last == nullptr ? first : last->next) = block;
            *this = {block->records(), block->records() + block->capacity, first, block, capacity + block->capacity};
        }
    };
    /// In bytes.
    static constexpr std::size_t smallest_block = 256, largest_block = 8192;

public:
    /// The most records that `drain` gives at once.
    static constexpr std::size_t longest_piece = std::max<std::size_t>(1024 / record_size, 32);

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
                extend(stream, *arena_);
            // The hardware follows too few streams to do this itself.
            prefetch_to_write(static_cast<const void*>(stream.cursor), lead_);
            return stream.cursor++;
        }

    private:
        friend Shuffle;
        Inlet(Arena& arena, Stream* streams, std::size_t lead) : arena_{&arena}, streams_{streams}, lead_{lead} {}

        [[gnu::noinline]] static void extend(Stream& stream, Arena& arena) {
            const std::size_t last = stream.last == nullptr ? 0 : stream.last->capacity * record_size;
            const std::size_t bytes = std::clamp(round_up(2 * last, smallest_block), smallest_block, largest_block);
            stream.append(arena.allocate(bytes), bytes);
        }

        Arena* arena_ = nullptr;
        Stream* streams_ = nullptr;
        /// How many bytes ahead a stream is loaded. The fewer the bins, the sooner each gets there.
        std::size_t lead_ = 0;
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
    Inlet inlet(std::size_t producer) { return {arena_, &streams_[producer * row_], cache_line * (2 + (48 / bins_))}; }
    /// For a producer's first use, if it will spread about so many records over all bins. They get their first blocks
    /// in one piece, so that the producers seldom meet in the arena.
    Inlet inlet_for(std::size_t producer, std::size_t records) {
        const std::size_t bytes = round_up(1 + (records * record_size * 17 / 16 / bins_), smallest_block);
        std::byte* const blocks = arena_.array<std::byte>(bins_ * bytes).data();
        for (std::size_t bin = 0; bin < bins_; ++bin)
            streams_[(producer * row_) + bin].append(blocks + (bin * bytes), bytes);
        return inlet(producer);
    }

    /// Calls `visit` with one short span of records after another, and meanwhile loads those that are to come.
    template <class Visit>
    void drain(std::size_t bin, Visit visit) const {
        constexpr std::size_t pieces_ahead = 4;
        Reader reader{*this, bin}, scout{*this, bin};
        const auto load_piece = [&] {
            const std::span<const Record> piece = scout.next();
            prefetch_range(static_cast<const void*>(piece.data()), piece.size_bytes());
        };
        for (std::size_t piece = 0; piece < pieces_ahead; ++piece) load_piece();
        for (std::span<const Record> piece = reader.next(); !piece.empty(); piece = reader.next()) {
            load_piece();
            visit(piece);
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
    /// Goes through the blocks of one bin, producer by producer.
    class Reader {
    public:
        Reader(const Shuffle& shuffle, std::size_t bin) : shuffle_{shuffle}, next_stream_{bin} {}

        /// Empty at the end.
        std::span<const Record> next() {
            while (rest_.empty() && open_block()) continue;
            const std::span<const Record> piece = rest_.first(std::min(rest_.size(), longest_piece));
            rest_ = rest_.subspan(piece.size());
            return piece;
        }

    private:
        /// False at the end.
        bool open_block() {
            if (block_ != nullptr) block_ = block_->next;
            for (; block_ == nullptr; next_stream_ += shuffle_.row_) {
                if (next_stream_ >= shuffle_.streams_.size()) return false;
                stream_ = &shuffle_.streams_[next_stream_];
                block_ = stream_->first;
            }
            const bool is_last = block_ == stream_->last;
            rest_ = {block_->records(), is_last ? stream_->cursor : block_->records() + block_->capacity};
            const bool has_more = next_stream_ < shuffle_.streams_.size();
            prefetch(is_last && has_more ? shuffle_.streams_[next_stream_].first : block_->next);
            return true;
        }

        const Shuffle& shuffle_;
        std::size_t next_stream_;
        const Stream* stream_ = nullptr;
        Block* block_ = nullptr;
        std::span<const Record> rest_;
    };

    Arena& arena_;
    std::size_t bins_;
    /// The streams of one producer, padded so that no two share a cache line.
    std::size_t row_;
    std::span<Stream> streams_;
};

}  // namespace purview::detail
