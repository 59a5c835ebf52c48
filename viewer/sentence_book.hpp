// The engine's sentences, to the letter, in a byte or two each. page/sentences.js reads them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "purview/ids.hpp"
#include "viewer/bytes.hpp"

namespace purview::viewer {

/// A sentence is split into a pattern and its numbers, with no knowledge of the wording. Each pair of a player and
/// an identity has a history, which stores the pattern when it changes, and otherwise only by how much each number
/// differs from going on as it did.
class SentenceBook {
public:
    /// The ids are those in the sentence, and the numbers the catalog's.
    struct Pair {
        PlayerId player;
        IdentityId identity;
        std::uint32_t player_number = 0, identity_number = 0;
    };

    /// `frame` counts from the last `take_histories`, and must grow from one call for a pair to the next.
    void add(const Pair& pair, std::uint32_t frame, std::string_view sentence);
    /// By the player's number. Afterwards there are none.
    [[nodiscard]] std::map<std::uint32_t, Bytes> take_histories();

    [[nodiscard]] const RecordTable& patterns() const { return patterns_; }
    /// Of the histories that are yet to be taken.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    /// Further ones stay in the pattern.
    static constexpr std::size_t most_numbers = 6;

    /// `digits` / 10^`places`.
    struct Decimal {
        std::int64_t digits = 0;
        std::size_t places = 0;
    };

    struct History {
        Bytes entries;
        std::uint32_t frames = 0, pattern = 0;
        std::array<std::int64_t, most_numbers> digits{}, steps{};
        std::array<std::uint8_t, most_numbers> places{};
    };

    void split(const Pair& pair, std::string_view sentence);
    void take_number(std::string_view word);
    bool write_change(History& history) const;
    void write_whole(History& history, std::uint32_t pattern) const;

    RecordTable patterns_;
    std::map<std::uint32_t, std::unordered_map<std::uint32_t, History>> histories_;
    std::size_t bytes_ = 0;

    /// The sentence being added.
    std::string pattern_;
    std::array<Decimal, most_numbers> numbers_{};
    std::size_t number_count_ = 0;
};

}  // namespace purview::viewer
