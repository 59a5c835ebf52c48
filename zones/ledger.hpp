// What a node knows of each identity and player in its engine, beyond what the engine does: above all, whose it is.
#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "zones/tiles.hpp"

namespace purview::zones {

class Ledger {
public:
    /// All that a move reads.
    struct Track {
        IdentityId id{};
        /// The slot that came after this one in the last batch of moves.
        std::uint32_t next = 0;
        /// For what is owned, an index into the `Mirror`'s places. For a ghost, `mirrored_from` its node.
        std::uint32_t place = 0;

        [[nodiscard]] bool is_ghost() const { return place >= mirrored_from({0}); }
    };

    struct Entry {
        std::uint64_t stamp = 0;
        Bytes bytes{};
        /// The nodes that mirror it here, with the last to send it at the end. Two do only around a hand-off.
        std::vector<NodeId> sources{};
        /// For a ghost without a source: the tick from which it may go.
        std::uint64_t orphaned_at = 0;
        bool is_everywhere = false, is_changed = false, is_queued = false;
    };

    /// It is no identity's, so it stands for none.
    static constexpr std::uint32_t no_slot = 0;
    static constexpr std::uint32_t mirrored_from(NodeId node) { return 0xFFFF'0000U | node.value; }

    [[nodiscard]] std::uint32_t find(IdentityId id) const {
        const auto found = slots_.find(id);
        return found == slots_.end() ? no_slot : found->second;
    }

    /// Games move things in much the same order on each tick, so this guesses before it looks up.
    std::uint32_t find_after(std::uint32_t previous, IdentityId id) {
        // Vacant slots have this id too.
        if (id == IdentityId{}) [[unlikely]]
            return find(id);
        // Unlike the guess below, this one does not wait for memory.
        if (previous + 1 < tracks.size() && tracks[previous + 1].id == id) return previous + 1;
        std::uint32_t& guess = tracks[previous].next;
        if (tracks[guess].id != id) [[unlikely]]
            guess = find(id);
        return guess;
    }

    [[nodiscard]] bool is_ghost(IdentityId id) const { return tracks[find(id)].is_ghost(); }
    [[nodiscard]] bool is_owned(IdentityId id) const {
        const std::uint32_t slot = find(id);
        return slot != no_slot && !tracks[slot].is_ghost();
    }

    std::uint32_t add(IdentityId id, std::uint64_t stamp, std::uint32_t place);
    void remove(std::uint32_t slot);
    /// From owned to ghost, or back.
    void convert(std::uint32_t slot, std::uint32_t place);

    void for_each(const auto& visit) const {
        for (std::uint32_t slot = 1; slot < tracks.size(); ++slot) {
            if (entries[slot].stamp != 0) visit(slot);
        }
    }
    [[nodiscard]] std::size_t ghosts() const { return ghosts_; }
    [[nodiscard]] std::size_t owned() const { return slots_.size() - ghosts_; }

    // The engine ends a link when either end leaves it. These outlast an end that is only out of the halo.

    void link(IdentityId id, IdentityId needs);
    void unlink(IdentityId id, IdentityId needs);
    [[nodiscard]] std::vector<IdentityId> needs_of(IdentityId id) const { return ends_of(needs_, id); }
    [[nodiscard]] std::vector<IdentityId> needed_by(IdentityId id) const { return ends_of(needed_, id); }
    /// For a despawn.
    void unlink_from(IdentityId needs);

    /// By slot.
    std::vector<Track> tracks = std::vector<Track>(1);
    std::vector<Entry> entries = std::vector<Entry>(1);

    /// Served elsewhere. They are in the engine, paused, so that lists and owners can name them.
    std::unordered_set<PlayerId> remote;
    std::unordered_map<PlayerId, IdentityId> avatars;

private:
    using Links = std::set<std::pair<IdentityId, IdentityId>>;
    static std::vector<IdentityId> ends_of(const Links& links, IdentityId id);

    std::unordered_map<IdentityId, std::uint32_t> slots_;
    std::vector<std::uint32_t> vacant_;
    std::size_t ghosts_ = 0;
    Links needs_, needed_;
};

/// What the parts of a node share.
struct Zone {
    Engine& engine;
    NodeConfig config;
    Ledger ledger{};
    std::vector<Event> events{};
    NodeStats stats{};
    /// Of this node alone, so that it never jumps.
    std::uint64_t ticks = 0;

    [[nodiscard]] bool serves(PlayerId player) const {
        return engine.contains(player) && !ledger.remote.contains(player);
    }
};

}  // namespace purview::zones
