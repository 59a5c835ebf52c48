// A baseline's record of the game. What every move or every event reads lies in small arrays of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bench/baselines/baselines.hpp"
#include "bench/baselines/player.hpp"
#include "bench/baselines/rules.hpp"
#include "bench/baselines/wakefulness.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench::baseline {

/// Entries are reported in ascending rank, and exits in descending.
struct Rank {
    /// A despawned identity takes this depth, and an `object` that falls with each despawn.
    static constexpr std::uint32_t despawned = std::numeric_limits<std::uint32_t>::max();

    [[nodiscard]] std::optional<IdentityId> living_id() const {
        return depth == despawned ? std::nullopt : std::optional{id};
    }

    IdentityId id, object;
    std::uint32_t depth = 0, attachment = 0;

    friend bool operator<(const Rank& left, const Rank& right) {
        if (left.depth != right.depth) return left.depth < right.depth;
        return left.object != right.object ? left.object < right.object : left.attachment < right.attachment;
    }
};

/// An object is named by the slot of its first identity.
class World {
public:
    explicit World(IndexMaker make_index);

    void apply(const Step& step);
    /// Frees the slots of despawned identities, once no view holds them.
    void recycle();

    [[nodiscard]] std::map<PlayerId, Player>& players() { return players_; }
    [[nodiscard]] std::map<GroupId, Group>& groups() { return groups_; }
    [[nodiscard]] Wakefulness& wakefulness() { return wakefulness_; }
    [[nodiscard]] ReportOptions report_options() const { return report_options_; }
    /// Whether any rule set has tiers or lingers.
    [[nodiscard]] bool needs_memories() const { return needs_memories_; }
    [[nodiscard]] const std::vector<Rules>& rule_sets() const { return rule_sets_; }
    [[nodiscard]] std::size_t slots() const { return bodies_.size(); }
    [[nodiscard]] Vec3 position(Slot slot) const { return bodies_[slot].position; }
    [[nodiscard]] Space space(Slot slot) const { return has_spaces_ ? spaces_[slot] : 0; }
    [[nodiscard]] const Rules& rules(Slot slot) const { return rule_sets_[bodies_[slot].rules]; }
    [[nodiscard]] const Rank& rank(Slot slot) const { return ranks_[slot]; }

    [[nodiscard]] bool has_hierarchy() const { return has_hierarchy_; }
    [[nodiscard]] Slot object(Slot slot) const { return objects_[slot]; }
    [[nodiscard]] Slot parent(Slot slot) const { return parents_[slot]; }
    [[nodiscard]] Slot next_component(Slot slot) const { return bodies_[slot].next_component; }

    /// Identities with open rules: those of root objects, and those of the children of `slot`'s object.
    [[nodiscard]] const std::vector<Slot>& open_roots() const { return open_roots_; }
    [[nodiscard]] const std::vector<Slot>& open_children(Slot slot) const {
        return ties_[objects_[slot]].open_children;
    }
    [[nodiscard]] bool has_open_children(Slot slot) const { return has_open_children_[objects_[slot]]; }

private:
    /// An index into `rule_sets_`, where 0 stands for having no rule set. Scaled copies follow those that were added.
    using RulesIndex = std::uint32_t;

    struct Body {
        Vec3 position;
        Slot next_component = no_slot;
        RulesIndex rules = 0;
    };

    struct Ties {
        std::optional<RuleSetId> override_rules;
        int layer = 0;
        float range_scale = 1;
        ParentOptions parent_options{};
        Player* owner = nullptr;
        std::vector<Group*> groups{};
        /// Those that have had it on a list.
        std::vector<Player*> listers{};
        std::vector<Slot> children{}, open_children{};
    };

    void make(const AddRuleSet& change);
    void make(const SetDefaultRuleSet& change);
    void make(const AddPlayer& change);
    void make(const RemovePlayer& change);
    void make(const SetPaused& change);
    void make(const SetBudget& change) { players_.at(change.player).budget = change.enters_per_tick; }
    void make(const SetPlayerGroup& change);
    void make(const SetIdentityGroup& change);
    void make(const ShareVision& change) { groups_[change.group].shares_vision = true; }
    void make(const SetReportOptions& change) { report_options_ = change.options; }
    void make(const SetRangeScale<IdentityId>& change);
    void make(const SetRangeScale<PlayerId>& change);
    void make(const Travel& change);
    void make(const Spawn& change);
    void make(const SpawnComponent& change);
    void make(const Despawn& change) { despawn({slot_of(change.object)}); }
    void make(const SetParent& change);
    void make(const EditList& change);
    static void make(const SetViewpoint& /*change*/) { throw Unsupported{"viewpoints"}; }
    static void make(const SetCamera& /*change*/) { throw Unsupported{"cameras"}; }
    static void make(const SetShapes& /*change*/) { throw Unsupported{"shapes"}; }

    void move(Slot object, const Vec3& position);
    void move_followers(Slot object, const Vec3& position);
    void flush_moves();
    void put(Slot object, Space space, Vec3 position);
    void set_parent(Slot object, Slot parent, ParentOptions options);
    void link(Slot object, Slot parent, ParentOptions options);
    void edit_list(Slot slot, const EditList& change);
    void forget_view(Player& player);

    Slot& slot_of(IdentityId id) {
        constexpr std::uint64_t small = 1U << 26U;
        if (id.value >= small) return slots_of_large_ids_[id];
        if (id.value >= slots_of_small_ids_.size()) slots_of_small_ids_.resize(id.value + 1);
        return slots_of_small_ids_[id.value];
    }
    Slot new_slot(IdentityId id);
    void tie(Slot slot, const auto& options);
    void despawn(const std::vector<Slot>& objects);
    void untie(Slot slot);

    /// The identities of the object and of all below it, parents first.
    [[nodiscard]] std::vector<Slot> tree(Slot object, bool with_survivors = true) const;
    RulesIndex scaled(RulesIndex rules, float scale);
    [[nodiscard]] RulesIndex inherited_by(Slot slot) const;
    /// Puts the identity where its rules will find it. It must be taken out before its ancestry, space or scale
    /// changes.
    void file(Slot slot);
    void unfile(Slot slot);
    std::vector<Slot>& open_list(Slot slot);

    IndexMaker make_index_;
    std::vector<Rules> rule_sets_;
    std::map<std::pair<RulesIndex, float>, RulesIndex> scaled_rules_;
    RulesIndex default_rules_ = 0;
    std::map<PlayerId, Player> players_;
    std::map<GroupId, Group> groups_;
    ReportOptions report_options_;
    Wakefulness wakefulness_;

    std::vector<Slot> slots_of_small_ids_;
    std::unordered_map<IdentityId, Slot> slots_of_large_ids_;
    std::vector<Slot> despawned_slots_, free_slots_;

    // By slot.
    std::vector<Body> bodies_;
    std::vector<Rank> ranks_;
    std::vector<Slot> objects_, parents_;
    std::vector<Space> spaces_;
    std::vector<bool> has_open_children_, has_had_followers_;
    std::vector<Ties> ties_;

    std::vector<Slot> open_roots_;
    /// So that a scene pays only for what it uses.
    bool has_hierarchy_ = false, has_followers_ = false, has_spaces_ = false, needs_memories_ = false;
};

}  // namespace purview::bench::baseline
