// The receiving half of ghosts. A ghost lives while some node is its source. One that has left the halo, or whose new
// owner has yet to speak, is an orphan: it stays for the engine's tick, so that it exits as out of sight and not as
// despawned, and for as long as it lingers. Whatever is in doubt is asked for again.
#pragma once

#include "zones/trees.hpp"

namespace purview::zones {

class Ghosts {
public:
    explicit Ghosts(Zone& zone) : zone_{zone}, ledger_{zone.ledger} {}

    void begin_tick();
    void apply(NodeId from, const Frame& frame);
    /// Its ghosts exit.
    void lose(NodeId node);

    /// From so many ticks on, it may go unless it has a source.
    void orphan(std::uint32_t slot, std::uint64_t grace);
    /// The game's removal of a player took it along.
    void note_vanished(std::uint32_t slot);

    /// After the tick's frames: the nodes whose ghosts here may be wrong.
    Nodes take_doubts();
    /// After the engine's tick.
    void sweep_orphans();

    /// Since `begin_tick`.
    std::vector<IdentityId> moved;
    std::vector<Vec3> positions;

private:
    [[nodiscard]] std::uint32_t find_from(NodeId from, IdentityId id) const;
    [[nodiscard]] bool is_orphan(std::uint32_t slot) const;
    [[nodiscard]] bool is_seen(IdentityId id) const;
    void move(NodeId from, const Frame& frame);
    void mark(NodeId from, const Frame& frame);
    void despawn(Life life);
    void take_tree(NodeId from, const Tree& tree);
    void drop_source(std::uint32_t slot, NodeId node);
    void remove_unless(NodeId node, const std::unordered_set<IdentityId>& kept);

    Zone& zone_;
    Ledger& ledger_;
    std::set<IdentityId> orphans_;
    /// What fell back to an earlier source, whose word on it was overruled meanwhile.
    std::unordered_set<IdentityId> fallen_back_;
    /// With the source that should report its despawn.
    std::unordered_map<IdentityId, NodeId> vanished_;
    Nodes refused_;
    /// Whether the game uses `mark_changed`.
    bool has_marks_ = false;
};

}  // namespace purview::zones
