// What a node knows of each identity and player in its engine, beyond what the engine does: above all, whose it is.
#pragma once

#include <limits>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "zones/ranges.hpp"
#include "zones/tiles.hpp"
#include "zones/watchlist.hpp"

namespace purview::zones {

class Ledger {
public:
    struct Entry {
        IdentityId id{};
        /// 0 in a vacant slot.
        std::uint64_t stamp = 0;
        /// For what is owned, an index into the `Mirror`'s places. For a ghost, `mirrored_from` its node.
        std::uint32_t place = at_home;
        Bytes bytes{};
        /// The nodes that mirror it here, with the last to send it at the end. Two do only around a hand-off.
        std::vector<NodeId> sources{};
        /// For a ghost without a source: the tick from which it may go.
        std::uint64_t orphaned_at = 0;
        bool is_everywhere = false, is_changed = false, is_queued = false;

        [[nodiscard]] bool is_ghost() const { return place >= mirrored_from({0}); }
    };

    /// It is no identity's, so it stands for none.
    static constexpr std::uint32_t no_slot = 0;
    /// The place of what is far from every border, and mirrored nowhere. All else is on the watchlist.
    static constexpr std::uint32_t at_home = 0;
    /// It equals no position.
    static constexpr Vec3 untold{std::numeric_limits<float>::quiet_NaN()};
    static constexpr std::uint32_t mirrored_from(NodeId node) { return 0xFFFF'0000U | node.value; }

    [[nodiscard]] std::uint32_t find(IdentityId id) const {
        // The smaller table is more likely to be in the cache.
        const std::uint32_t watched = watchlist.find(id).slot;
        return watched != no_slot ? watched : homes_.find(id).slot;
    }

    /// Its stamp is 0 if it is not here.
    [[nodiscard]] Life life_of(IdentityId id) const { return {id, entries[find(id)].stamp}; }
    [[nodiscard]] bool is_ghost(IdentityId id) const { return entries[find(id)].is_ghost(); }
    [[nodiscard]] bool is_owned(IdentityId id) const {
        const std::uint32_t slot = find(id);
        return slot != no_slot && !entries[slot].is_ghost();
    }

    std::uint32_t add(IdentityId id, std::uint64_t stamp, std::uint32_t place);
    void remove(std::uint32_t slot);
    void set_place(std::uint32_t slot, std::uint32_t place, Vec3 told = untold);

    void for_each(const auto& visit) const {
        for (std::uint32_t slot = 1; slot < entries.size(); ++slot) {
            if (entries[slot].stamp != 0) visit(slot);
        }
    }
    [[nodiscard]] std::size_t ghosts() const { return ghosts_; }
    [[nodiscard]] std::size_t owned() const { return entries.size() - 1 - vacant_.size() - ghosts_; }

    // The engine ends a link when either end leaves it. These outlast an end that is only out of the halo. A node may
    // never hear of that end's despawn, so a link is to one life of an id.

    void link(IdentityId id, Life needs);
    void unlink(IdentityId id, Life needs);
    [[nodiscard]] std::vector<Life> needs_of(IdentityId id) const;
    [[nodiscard]] std::vector<IdentityId> needed_by(Life needs) const;
    /// For a despawn.
    void unlink_from(Life needs);

    /// By slot.
    std::vector<Entry> entries = std::vector<Entry>(1);
    Watchlist watchlist;

    /// Served elsewhere. They are in the engine, paused, so that lists and owners can name them.
    std::unordered_set<PlayerId> remote;
    std::unordered_map<PlayerId, IdentityId> avatars;
    /// By `Node::hand_over`, until the player has gone or its receiver is lost.
    std::map<PlayerId, NodeId> sent_away;
    /// What a player lends, by the word of the node that served it on that tick.
    struct Loan {
        Lender lender{};
        NodeId node{};
        std::uint64_t tick = 0;
    };
    std::map<PlayerId, Loan> loans;

private:
    struct Resident {
        IdentityId id{};
        std::uint32_t slot = 0;
    };
    /// All that is not on the watchlist.
    IdMap<Resident> homes_;
    std::vector<std::uint32_t> vacant_;
    std::size_t ghosts_ = 0;
    std::set<std::pair<IdentityId, Life>> needs_;
    std::set<std::pair<Life, IdentityId>> needed_;
};

/// What the parts of a node share.
struct Zone {
    Engine& engine;
    NodeConfig config;
    Ranges ranges{config.world};
    Ledger ledger{};
    std::vector<Event> events{};
    NodeStats stats{};
    /// What this tick went on without.
    Status trouble{};
    /// Of this node alone, so that it never jumps.
    std::uint64_t ticks = 0;

    [[nodiscard]] bool serves(PlayerId player) const {
        return engine.contains(player) && !ledger.remote.contains(player);
    }
};

}  // namespace purview::zones
