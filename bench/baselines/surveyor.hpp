// Works out views, one player at a time. Each thread has one.
#pragma once

#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "bench/baselines/world.hpp"

namespace purview::bench::baseline {

/// A mark for each slot stands in for the sets that would otherwise be sorted or hashed.
class Surveyor {
public:
    explicit Surveyor(const World& world) : world_{world} {}

    /// Replaces the team's sightings.
    void scout(Group& team);
    /// Replaces the player's view and delta. Its teams must have been scouted for.
    void survey(Player& player);

private:
    /// Bits. Not a character type, since the compiler must assume that a write to one changes anything.
    enum Mark : std::uint8_t { unmarked = 0, seen_before = 1, seen_now = 2, barred = 4, owned = 8, waiting = 16 };

    /// An object that would appear. The nearest is the greatest.
    struct Applicant {
        float squared_distance = 0;
        IdentityId id{};
        Slot object = no_slot;

        friend bool operator<(const Applicant& left, const Applicant& right) {
            return std::tie(right.squared_distance, right.id) < std::tie(left.squared_distance, left.id);
        }
    };

    void mark(Slot slot, Mark bit) { marks_[slot] = static_cast<Mark>(marks_[slot] | bit); }
    void unmark(Slot slot, Mark bit) { marks_[slot] = static_cast<Mark>(marks_[slot] & ~bit); }
    [[nodiscard]] bool has(Slot slot, Mark bit) const { return (marks_[slot] & bit) != 0; }

    // What is seen: surveyor.cpp
    void admit(Slot slot);
    void admit_if_near(const Player& player, const Range& range, Hit hit);
    void search(const Range& range, const Player::Anchor& anchor, float limit);
    void admit_in_scaled_range(const Player& player, const Range& range);
    void admit_in_range(const Player& player);
    void admit_by_groups(const Player& player);
    void admit_by_spaces();
    void admit_lingering(const Player& player);
    void gather_eyes(const Player& player);
    void apply_hierarchy();
    [[nodiscard]] bool sees_parent(Slot slot) const;

    // The budget: surveyor_budget.cpp
    void apply_budget(const Player& player);
    void free_with_ancestors(Slot slot);
    void spend(std::uint32_t budget);

    // What is told: surveyor_delta.cpp
    /// To the nearest of `eyes_` in its space.
    [[nodiscard]] float squared_distance_to(Slot slot) const;
    /// Whether it is the first of its object's identities with `bit`, and none of them has `unless`.
    [[nodiscard]] bool leads(Slot slot, Mark bit, Mark unless) const;
    [[nodiscard]] unsigned tier_of(Slot slot) const;
    void write_tiers(Player& player);
    void write_objects(Player& player);
    void write_changes(Player& player);
    void write_ids(const Player& player, std::vector<IdentityId>& going, std::vector<IdentityId>& coming);

    const World& world_;
    /// All `unmarked` between surveys.
    std::vector<Mark> marks_;
    /// By slot, and valid for those that were seen before.
    std::vector<Player::Memory> memories_;
    /// The player's anchors, and those that are lent to it.
    std::vector<Slot> eyes_;
    std::vector<Slot> view_;
    std::vector<Hit> hits_;
    std::vector<Applicant> applicants_, deferred_;
    std::vector<Rank> exited_, entered_;
    std::vector<std::pair<Rank, unsigned>> tiers_;
};

}  // namespace purview::bench::baseline
