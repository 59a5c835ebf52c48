// Works out views, one player at a time. Each thread has one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bench/baselines/world.hpp"

namespace purview::bench::baseline {

/// A mark for each head stands in for the sets that would otherwise be sorted or hashed.
class Surveyor {
public:
    explicit Surveyor(const World& world) : world_{world} {}

    /// Replaces the team's sightings.
    void scout(Group& team);
    /// Replaces the player's view and delta. Its teams must have been scouted for.
    void survey(Player& player);

private:
    /// Bits, with the last tier above them. Not a character type, since the compiler must assume that a write to one
    /// changes anything.
    enum Mark : std::uint8_t { unmarked = 0, seen_before = 1, seen_now = 2, barred = 4, waiting = 8, dead_zone = 16 };
    static constexpr unsigned tier_shift = 5;
    /// In place of a distance in `view_`: the player owns it, or the distance to the nearest anchor is not known.
    static constexpr float own = -1, unmeasured = -2;

    /// The first identity of a piece that a delta names.
    struct Event {
        Rank rank;
        Slot slot = no_slot;
        unsigned tier = 0;
    };

    void mark(Slot slot, unsigned bits) { marks_[slot] = static_cast<Mark>(marks_[slot] | bits); }
    void unmark(Slot slot, Mark bit) { marks_[slot] = static_cast<Mark>(marks_[slot] & ~bit); }
    [[nodiscard]] bool has(Slot slot, unsigned bits) const { return (marks_[slot] & bits) != 0; }

    // What is seen: surveyor.cpp
    void mark_last_view(Player& player);
    void gather_eyes(const Player& player);
    void admit(Slot slot, float squared_distance = unmeasured);
    void admit_hits(const Player& player, const Range& range, std::span<const Hit> hits, float enter);
    void search(const Range& range, const Player::Anchor& anchor, float limit);
    void admit_in_range(const Player& player);
    void admit_without_range(const Player& player);
    void admit_lingering(Player& player);
    void apply_hierarchy();
    [[nodiscard]] bool sees_parent(Slot slot) const;

    // Lists and riders: surveyor_lists.cpp
    void apply_lists(const Player& player);
    void favour(const Player& player, Slot slot);
    void favour_parts(const Player& player, Slot object, Slot host);
    void bar(Slot slot);
    void bar_tree(Slot object);

    // The budget: surveyor_budget.cpp
    void apply_budget(const Player& player);
    void free_with_ancestors(Slot slot);
    void spend(std::uint32_t budget);

    // What is told: surveyor_delta.cpp
    /// To the nearest of `eyes_` in its space.
    [[nodiscard]] float squared_distance_to(Hit seen) const;
    /// Whether it is the first of its object's identities with `bit`, and none of them has `unless`.
    [[nodiscard]] bool leads(Slot slot, Mark bit, Mark unless) const;
    [[nodiscard]] unsigned tier_of(Hit seen, std::span<const Tier> tiers) const;
    void add_events(Slot head, std::vector<Event>& events, unsigned tier = 0) const;
    void write_tiers(Player& player);
    void write_changes(Player& player);
    void write_objects(Player& player) const;
    void replace_view(Player& player);

    const World& world_;
    /// All `unmarked` between surveys.
    std::vector<Mark> marks_;
    /// The player's anchors, and those that are lent to it.
    std::vector<Slot> eyes_;
    std::vector<Hit> view_, hits_;
    /// What the whitelists and the riders show, and what the blacklists hide.
    std::vector<Slot> favoured_, barred_;
    std::vector<Player::Lingering> lingering_;
    /// The objects that would appear.
    std::vector<Hit> applicants_, deferred_;
    std::vector<Slot> entangled_;
    std::vector<Event> exited_, entered_, retiered_;
};

}  // namespace purview::bench::baseline
