// Works out views, one player at a time. Each thread has one.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/baselines/world.hpp"

namespace purview::bench::baseline {

/// A mark for each slot stands in for the sets that would otherwise be sorted or hashed.
class Surveyor {
public:
    explicit Surveyor(const World& world) : world_{world} {}

    /// Replaces the player's view and delta.
    void survey(Player& player);

private:
    /// Bits. Not a character type, since the compiler must assume that a write to one changes anything.
    enum Mark : std::uint8_t { unmarked = 0, seen_before = 1, seen_now = 2, barred = 4 };

    void mark(Slot slot, Mark bit) { marks_[slot] = static_cast<Mark>(marks_[slot] | bit); }
    void admit(Slot slot);
    void admit_in_range(const Range& range, const Player::Anchor& anchor);
    void apply_hierarchy();
    [[nodiscard]] bool sees_parent(Slot slot) const;
    void write_delta(Player& player);

    const World& world_;
    /// All `unmarked` between surveys.
    std::vector<Mark> marks_;
    std::vector<Slot> view_;
    std::vector<Hit> hits_;
    std::vector<Rank> exited_, entered_;
};

}  // namespace purview::bench::baseline
