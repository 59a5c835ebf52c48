// A baseline's record of the game. What every move or every event reads lies in small arrays of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "bench/baselines/range.hpp"
#include "bench/scene/step.hpp"

namespace purview::bench::baseline {

/// Entries are reported in ascending rank, and exits in descending.
struct Rank {
    /// A despawned identity takes this depth, and an `object` that falls with each despawn.
    static constexpr std::uint32_t despawned = std::numeric_limits<std::uint32_t>::max();

    IdentityId id, object;
    std::uint32_t depth = 0, attachment = 0;

    friend bool operator<(const Rank& left, const Rank& right) {
        if (left.depth != right.depth) return left.depth < right.depth;
        return left.object != right.object ? left.object < right.object : left.attachment < right.attachment;
    }
};

struct Player {
    struct Anchor {
        Slot slot = no_slot;
        LayerMask layer = 0;
    };

    bool present = false;
    std::vector<Anchor> anchors;
    std::vector<Slot> owned, whitelisted, blacklisted;
    /// What it was last told that it sees.
    std::vector<Slot> view;
    /// Its last delta.
    std::vector<IdentityId> exited, entered;
    std::size_t despawned = 0;
};

struct Rules {
    /// Passes wherever the identity is.
    bool open = false;
    bool children_inherit = true;
    std::vector<Range> ranges{};
};

/// An object is named by the slot of its first identity.
class World {
public:
    explicit World(IndexMaker make_index);

    void apply(const Step& step);
    /// Frees the slots of despawned identities, once no view holds them.
    void recycle();

    [[nodiscard]] std::map<PlayerId, Player>& players() { return players_; }
    [[nodiscard]] const std::vector<Rules>& rule_sets() const { return rule_sets_; }
    [[nodiscard]] std::size_t slots() const { return bodies_.size(); }
    [[nodiscard]] Vec3 position(Slot slot) const { return bodies_[slot].position; }
    [[nodiscard]] const Rank& rank(Slot slot) const { return ranks_[slot]; }

    [[nodiscard]] bool has_hierarchy() const { return has_hierarchy_; }
    [[nodiscard]] Slot parent(Slot slot) const { return parents_[slot]; }
    [[nodiscard]] Slot next_component(Slot slot) const { return bodies_[slot].next_component; }

    /// Identities with open rules: those of root objects, and those of the children of `slot`'s object.
    [[nodiscard]] const std::vector<Slot>& open_roots() const { return open_roots_; }
    [[nodiscard]] const std::vector<Slot>& open_children(Slot slot) const {
        return ties_[objects_[slot]].open_children;
    }
    [[nodiscard]] bool has_open_children(Slot slot) const { return has_open_children_[objects_[slot]]; }

private:
    /// An index into `rule_sets_`, where 0 stands for having no rule set.
    using RulesIndex = std::uint32_t;

    struct Body {
        Vec3 position;
        Slot next_component = no_slot;
        RulesIndex rules = 0;
    };

    struct Ties {
        std::optional<RuleSetId> override_rules;
        int layer = 0;
        Player* owner = nullptr;
        /// Those that have had it on a list.
        std::vector<Player*> listers{};
        std::vector<Slot> children{}, open_children{};
    };

    void make(const AddRuleSet& change);
    void make(const SetDefaultRuleSet& change);
    void make(const AddPlayer& change) { players_[change.player].present = true; }
    void make(const RemovePlayer& change);
    void make(const Spawn& change);
    void make(const SpawnComponent& change);
    void make(const Despawn& change) { despawn({slot_of(change.object)}); }
    void make(const SetParent& change);
    void make(const EditList& change);
    void move(Slot object, const Vec3& position);
    void flush_moves();

    Slot& slot_of(IdentityId id);
    Slot new_slot(IdentityId id);
    void tie(Slot slot, const auto& options);
    void despawn(const std::vector<Slot>& objects);
    void untie(Slot slot);

    /// The identities of the object and of all below it, parents first.
    [[nodiscard]] std::vector<Slot> tree(Slot object) const;
    [[nodiscard]] RulesIndex inherited_by(Slot slot) const;
    /// Puts the identity where its rules will find it. It must be taken out before its ancestry changes.
    void file(Slot slot);
    void unfile(Slot slot);
    std::vector<Slot>& open_list(Slot slot);

    IndexMaker make_index_;
    std::vector<Rules> rule_sets_;
    RulesIndex default_rules_ = 0;
    std::map<PlayerId, Player> players_;

    std::vector<Slot> slots_of_small_ids_;
    std::unordered_map<IdentityId, Slot> slots_of_large_ids_;
    std::vector<Slot> despawned_slots_, free_slots_;

    // By slot.
    std::vector<Body> bodies_;
    std::vector<Rank> ranks_;
    std::vector<Slot> objects_, parents_;
    std::vector<bool> has_open_children_;
    std::vector<Ties> ties_;

    std::vector<Slot> open_roots_;
    bool has_hierarchy_ = false;
};

}  // namespace purview::bench::baseline
