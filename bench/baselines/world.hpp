// A baseline's record of the game.
//
// It decides once for each unit: an object with the components and the gear that always go with it. Only the unit's
// first identity, its head, is in an index or a view, and the others are spelt out when a delta is written. When the
// game treats one of them differently, as by a list entry, the unit is split for good into single identities.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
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

    std::uint32_t depth = 0, component = 0;
    IdentityId object;

    friend bool operator<(const Rank& left, const Rank& right) {
        if (left.depth != right.depth) return left.depth < right.depth;
        return left.object != right.object ? left.object < right.object : left.component < right.component;
    }
};

/// What writing a delta reads. A piece is the identities that a unit has in one object, which are in a row.
struct Identity {
    [[nodiscard]] bool is_alive() const { return rank.depth != Rank::despawned; }

    IdentityId id;
    Rank rank;
    Slot next_component = no_slot;
    /// From the head on, this links the first identities of the unit's pieces.
    Slot next_piece = no_slot;
    /// How many identities the piece has that begins here.
    std::uint32_t piece_size = 1;
};

/// An identity that left its unit since the last tick. Those who saw the head saw it too.
struct Split {
    Slot head, member;
};

/// An object is named by the slot of its first identity.
class World {
public:
    explicit World(IndexMaker make_index);

    void apply(const Step& step);
    /// Comes between the changes and the surveys.
    void begin_tick();
    void end_tick();

    [[nodiscard]] std::map<PlayerId, Player>& players() { return players_; }
    [[nodiscard]] std::map<GroupId, Group>& groups() { return groups_; }
    [[nodiscard]] Wakefulness& wakefulness() { return wakefulness_; }
    [[nodiscard]] ReportOptions report_options() const { return report_options_; }
    [[nodiscard]] const std::vector<Rules>& rule_sets() const { return rule_sets_; }
    [[nodiscard]] std::span<const Range* const> ranges() const { return ranges_; }
    [[nodiscard]] std::span<const Split> splits() const { return splits_; }
    /// The heads that may get a wearer's dead zones on this tick.
    [[nodiscard]] std::span<const Slot> arrivals() const { return arrivals_; }

    // So that a scene pays only for what it uses.
    [[nodiscard]] bool has_hierarchy() const { return has_hierarchy_; }
    [[nodiscard]] bool has_tiers() const { return has_tiers_; }
    [[nodiscard]] bool has_linger() const { return has_linger_; }

    [[nodiscard]] std::size_t slots() const { return bodies_.size(); }
    [[nodiscard]] Vec3 position(Slot slot) const { return body(slot).position; }
    [[nodiscard]] Space space(Slot slot) const { return body(slot).space; }
    [[nodiscard]] const Rules& rules(Slot slot) const { return rule_sets_[traits_[slot].rules]; }
    /// Whether it is a root object whose components are all in one unit, so that no other decision bears on it.
    [[nodiscard]] bool is_simple(Slot slot) const { return traits_[slot].is_simple; }
    [[nodiscard]] const Identity& identity(Slot slot) const { return identities_[slot]; }
    [[nodiscard]] Slot next_component(Slot slot) const { return identities_[slot].next_component; }
    [[nodiscard]] Slot head(Slot slot) const { return links_[slot].head; }
    [[nodiscard]] Slot object(Slot slot) const { return links_[slot].object; }
    [[nodiscard]] Slot parent(Slot slot) const { return links_[slot].parent; }
    [[nodiscard]] const std::vector<Slot>& children(Slot object) const { return ties_[object].children; }
    [[nodiscard]] const Player* owner(Slot slot) const { return ties_[slot].owner; }
    /// `host` is its object, or one above that.
    [[nodiscard]] bool is_part_of(Slot slot, Slot host) const;
    /// The head whose dead zones it gets, because it has just arrived on a wearer; or `no_slot`.
    [[nodiscard]] Slot goes_by(Slot slot) const;

    /// Calls `visit` with the slot of each identity of the unit.
    void for_unit(Slot head, const auto& visit) const {
        for (Slot piece = head; piece != no_slot; piece = identities_[piece].next_piece) for_piece(piece, visit);
    }
    void for_piece(Slot slot, const auto& visit) const {
        for (std::uint32_t left = identities_[slot].piece_size; left > 0; --left, slot = next_component(slot))
            visit(slot);
    }

private:
    /// An index into `rule_sets_`, where 0 stands for having no rule set. Scaled copies follow those that were added.
    using RulesIndex = std::uint16_t;

    /// Components and followers stand where their carrier does, and only its position and space are kept up.
    struct Body {
        Vec3 position;
        Space space = 0;
        Slot carrier = no_slot;
    };

    struct Traits {
        RulesIndex rules = 0;
        bool is_simple = false;
        /// Whether `Ties::carried` has any.
        bool carries = false;
    };

    struct Links {
        Slot head = no_slot, object = no_slot, parent = no_slot;
    };

    struct Ties {
        std::optional<RuleSetId> override_rules;
        /// The identity whose override applies to it, and the one that it takes its scale and groups from.
        Slot source = no_slot, wearer = no_slot;
        int layer = 0;
        bool anchor = false;
        /// Its unit takes no more identities.
        bool closed = false;
        ParentOptions parent_options{};
        /// The tick before which it was spawned, unless a player came with it; and last got a parent or was spawned.
        std::uint32_t born = 0, arrived = 0;
        std::optional<float> range_scale{};
        Player* owner = nullptr;
        std::optional<std::vector<Group*>> groups{};
        /// Those that have had it on a list.
        std::vector<Player*> listers{};
        std::vector<Slot> children{};
        /// The other heads in an index that it is the carrier of.
        std::vector<Slot> carried{};
    };

    /// One thread's moves, by `Range::number`: those for an index to take, and those that left their cells.
    struct MoveBuffers {
        std::vector<std::vector<Point>> batches, strays;
    };

    // Moves, rule sets and units: world.cpp
    void make(const command::AddRuleSet& change);
    void make(const command::SetDefaultRuleSet& change);
    void make(const command::SetReportOptions& change);
    void make(const command::SetIdentityRangeScale& change);
    void make(const command::IdentityJoinGroup& change);
    void make(const command::IdentityLeaveGroup& change) { set_member(change.group, change.id, false); }
    void make(const command::SetPosition& change) { move_all({&change.object, 1}, {&change.position, 1}); }
    void set_member(GroupId id, IdentityId member, bool joins);
    void move_all(std::span<const IdentityId> objects, std::span<const Vec3> positions);
    void move(Slot object, Vec3 position, MoveBuffers& buffers);
    RulesIndex add_rules(RuleSet rule_set, float scale);
    RulesIndex scaled(RulesIndex rules, float scale);
    [[nodiscard]] Slot source_of(Slot slot) const;
    [[nodiscard]] std::span<Group* const> groups_of(Slot slot) const;
    /// Works out all that follows from its place in the hierarchy. What is above it must be up to date.
    void derive(Slot slot);
    /// Puts a head where its rules will find it.
    void file(Slot slot);
    void unfile(Slot slot);
    /// Makes a change that bears on how the object and all below it are filed.
    void refile(Slot object, const auto& change) {
        const std::vector<Slot> slots = tree(object);
        for (const Slot slot : slots) unfile(slot);
        change(slots);
        for (const Slot slot : slots) {
            derive(slot);
            file(slot);
        }
    }
    /// Splits the unit that holds it.
    void split(Slot slot);
    /// Makes it a head, which takes a split unless it is one.
    void detach(Slot slot) {
        if (head(slot) != slot) split(slot);
    }

    // Spawning and the hierarchy: world_objects.cpp
    void make(const command::Spawn& change);
    void make(const command::SpawnComponent& change);
    void make(const command::Despawn& change) { despawn({slot_of(change.id)}, nullptr); }
    void make(const command::SetParent& change);
    void make(const command::SetSpace& change);
    Slot new_slot(IdentityId id);
    void tie(Slot slot, const auto& options);
    void list(Slot slot, const auto& options);
    [[nodiscard]] bool can_join_wearer(Slot slot, const auto& options) const;
    [[nodiscard]] bool is_gear(Slot object) const;
    void link(Slot object, Slot parent, ParentOptions options);
    void set_parent(Slot object, Slot parent, ParentOptions options);
    void take_along(Slot object, Space space);
    /// The identities of the object and of all below it, parents first, without the children that `is_spared`.
    [[nodiscard]] std::vector<Slot> tree(Slot object, const auto& is_spared) const;
    [[nodiscard]] std::vector<Slot> tree(Slot object) const;
    void despawn(const std::vector<Slot>& objects, const Player* leaver);
    void untie(Slot slot);

    // Players and lists: world_players.cpp
    void make(const command::AddPlayer& change);
    void make(const command::RemovePlayer& change);
    void make(const command::SetPaused& change);
    void make(const command::SetBudget& change);
    void make(const command::SetPlayerRangeScale& change);
    void make(const command::PlayerJoinGroup& change);
    void make(const command::PlayerLeaveGroup& change);
    void make(const command::ShareVision& change) { groups_[change.group].shares_vision = change.shared; }
    void make(const command::Whitelist& change) { enlist(List::white, change.id, change.player, change.options); }
    void make(const command::Blacklist& change) {
        enlist(List::black, change.id, change.player, {change.options.tree});
    }
    void make(const command::Unwhitelist& change) { delist(List::white, change.id, change.player, change.options); }
    void make(const command::Unblacklist& change) { delist(List::black, change.id, change.player, change.options); }
    void enlist(List list, IdentityId id, PlayerId listed, const WhitelistOptions& options);
    void delist(List list, IdentityId id, PlayerId listed, const ListOptions& options);
    void forget_view(Player& player);

    static void make(const command::SetViewpoint& /*change*/) { throw Unsupported{"viewpoints"}; }
    static void make(const command::SetCamera& /*change*/) { throw Unsupported{"cameras"}; }
    static void make(const command::SetVolumes& /*change*/) { throw Unsupported{"shapes"}; }
    static void make(const command::SetReach& /*change*/) { throw Unsupported{"shapes"}; }
    static void make(const command::SetSurface& /*change*/) { throw Unsupported{"shapes"}; }
    static void make(const auto& /*change*/) { throw Unsupported{"a further kind of call"}; }

    [[nodiscard]] const Body& body(Slot slot) const {
        const Body& own = bodies_[slot];
        return own.carrier == slot ? own : bodies_[own.carrier];
    }
    /// The slot that it has, or had last. An id that was never spawned has `no_slot`.
    [[nodiscard]] Slot slot_of(IdentityId id) const {
        if (id.value < slots_of_small_ids_.size()) return slots_of_small_ids_[id.value];
        const auto found = slots_of_large_ids_.find(id);
        return found == slots_of_large_ids_.end() ? no_slot : found->second;
    }

    IndexMaker make_index_;
    std::vector<Rules> rule_sets_;
    std::vector<const Range*> ranges_;
    std::map<std::pair<RulesIndex, float>, RulesIndex> scaled_rules_;
    RulesIndex default_rules_ = 0;
    std::map<PlayerId, Player> players_;
    std::map<GroupId, Group> groups_;
    ReportOptions report_options_;
    Wakefulness wakefulness_;
    tbb::enumerable_thread_specific<MoveBuffers> move_buffers_;

    std::vector<Slot> slots_of_small_ids_;
    std::unordered_map<IdentityId, Slot> slots_of_large_ids_;
    /// A despawned identity keeps its slot until the tick has taken it out of every view.
    std::vector<Slot> despawned_slots_, free_slots_;

    // By slot. What every move or every event reads lies in small arrays of its own.
    std::vector<Body> bodies_;
    std::vector<Traits> traits_;
    std::vector<Identity> identities_;
    std::vector<Links> links_;
    std::vector<Ties> ties_;

    std::vector<Split> splits_;
    std::vector<Slot> arrivals_;
    /// The number of the next tick.
    std::uint32_t tick_ = 1;
    bool has_hierarchy_ = false, has_tiers_ = false, has_linger_ = false, has_budgets_ = false;
};

}  // namespace purview::bench::baseline
