#include "zones/ghosts.hpp"

#include <algorithm>

namespace purview::zones {

void Ghosts::begin_tick() {
    moved.clear();
    positions.clear();
}

std::uint32_t Ghosts::find_from(NodeId from, IdentityId id) const {
    const std::uint32_t slot = ledger_.find(id);
    return ledger_.entries[slot].place == Ledger::mirrored_from(from) ? slot : Ledger::no_slot;
}

void Ghosts::move(NodeId from, const Frame& frame) {
    constexpr std::size_t ahead = 32;
    const std::size_t first = moved.size();
    for (std::size_t nth = 0; nth < frame.moved.size(); ++nth) {
        if (nth + ahead < frame.moved.size()) ledger_.watchlist.prefetch(frame.moved[nth + ahead]);
        // A late frame must not move what has changed hands since.
        if (ledger_.watchlist.find(frame.moved[nth]).place != Ledger::mirrored_from(from)) continue;
        moved.push_back(frame.moved[nth]);
        positions.push_back(frame.positions[nth]);
    }
    if (moved.size() == first) return;
    // The sender's engine skipped the same bad entries, and the game must not get them.
    const BatchStatus status =
        zone_.engine.set_positions(std::span{moved}.subspan(first), std::span{positions}.subspan(first));
    std::span<const BadEntry> bad = status.bad_entries();
    if (bad.empty()) return;
    std::size_t kept = first;
    for (std::size_t nth = first; nth < moved.size(); ++nth) {
        if (!bad.empty() && first + bad.front().index == nth) {
            bad = bad.subspan(1);
        } else {
            moved[kept] = moved[nth];
            positions[kept++] = positions[nth];
        }
    }
    moved.resize(kept);
    positions.resize(kept);
}

void Ghosts::mark(NodeId from, const Frame& frame) {
    has_marks_ = has_marks_ || !frame.marked.empty();
    if (!has_marks_) return;
    std::vector<IdentityId> ids;
    for (const IdentityId id : frame.marked) {
        if (ledger_.is_ghost(id)) ids.push_back(id);
    }
    // The frames that were lost may have marked any of them.
    if (frame.is_full) {
        ledger_.for_each([&](std::uint32_t slot) {
            if (ledger_.entries[slot].place == Ledger::mirrored_from(from)) ids.push_back(ledger_.entries[slot].id);
        });
    }
    if (!ids.empty()) zone_.engine.mark_changed(ids).check();
}

// Its source may not have heard of the hand-off that came just before, so any node may say this.
void Ghosts::despawn(Life life) {
    vanished_.erase(life.id);
    ledger_.unlink_from(life);
    const std::uint32_t slot = ledger_.find(life.id);
    if (!ledger_.entries[slot].is_ghost() || ledger_.entries[slot].stamp != life.stamp) return;
    remove_identity(zone_, life.id);
}

void Ghosts::take_tree(NodeId from, const Tree& tree) {
    const auto is_owned = [&](const Member& member) { return ledger_.is_owned(member.life.id); };
    // It is from before a hand-off to this node.
    if (std::ranges::any_of(tree.members, is_owned)) return;
    try {
        graft_tree(zone_, tree);
    } catch (const Error& error) {
        if (note_refusal(zone_, error)) refused_ = united(refused_, {from});
        return;
    }
    for (const Member& member : tree.members) {
        const std::uint32_t slot = ledger_.find(member.life.id);
        std::erase(ledger_.entries[slot].sources, from);
        ledger_.entries[slot].sources.push_back(from);
        ledger_.set_place(slot, Ledger::mirrored_from(from));
        fallen_back_.erase(member.life.id);
        zone_.events.push_back({EventKind::ghost_changed, from, member.life.id});
    }
}

void Ghosts::drop_source(std::uint32_t slot, NodeId node) {
    std::vector<NodeId>& sources = ledger_.entries[slot].sources;
    if (std::erase(sources, node) == 0 || ledger_.entries[slot].place != Ledger::mirrored_from(node)) return;
    ledger_.set_place(slot, Ledger::mirrored_from(sources.empty() ? no_node : sources.back()));
    if (sources.empty()) return orphan(slot, 0);
    fallen_back_.insert(ledger_.entries[slot].id);
}

void Ghosts::remove_unless(NodeId node, const std::unordered_set<IdentityId>& kept) {
    std::vector<IdentityId> stale;
    ledger_.for_each([&](std::uint32_t slot) {
        if (ledger_.entries[slot].sources.empty() || kept.contains(ledger_.entries[slot].id)) return;
        drop_source(slot, node);
        if (is_orphan(slot)) stale.push_back(ledger_.entries[slot].id);
    });
    // Children first, as clients expect.
    std::vector<IdentityId> in_order;
    for (const IdentityId id : stale) {
        if (root_of(zone_.engine, id) != id) continue;
        for (const Part& part : parts_from(zone_.engine, id)) in_order.push_back(part.id);
    }
    std::ranges::reverse(in_order);
    in_order.insert(in_order.end(), stale.begin(), stale.end());
    for (const IdentityId id : in_order) {
        if (is_orphan(ledger_.find(id))) remove_identity(zone_, id);
    }
}

void Ghosts::lose(NodeId node) { remove_unless(node, {}); }

void Ghosts::apply(NodeId from, const Frame& frame) {
    for (const IdentityId id : frame.released) drop_source(ledger_.find(id), from);
    move(from, frame);
    for (const Life& life : frame.despawned) despawn(life);
    for (const Tree& tree : frame.trees) take_tree(from, tree);
    for (const auto& [id, facing] : frame.turns) {
        if (find_from(from, id) == Ledger::no_slot) continue;
        if (!zone_.engine.set_facing(id, facing == Vec3{} ? std::nullopt : std::optional{facing}).ok())
            ++zone_.stats.dropped;
    }
    for (const auto& [id, bytes] : frame.notes) {
        const std::uint32_t slot = find_from(from, id);
        if (slot == Ledger::no_slot) continue;
        ledger_.entries[slot].bytes = bytes;
        zone_.events.push_back({EventKind::ghost_changed, from, id});
    }
    mark(from, frame);
    for (const IdentityId id : frame.parting) drop_source(ledger_.find(id), from);
    if (!frame.is_full) return;
    std::unordered_set<IdentityId> listed;
    for (const Tree& tree : frame.trees) {
        for (const Member& member : tree.members) listed.insert(member.life.id);
    }
    remove_unless(from, listed);
}

void Ghosts::orphan(std::uint32_t slot, std::uint64_t grace) {
    // What was just handed over keeps its grace, even if it comes back as scenery.
    ledger_.entries[slot].orphaned_at = std::max(ledger_.entries[slot].orphaned_at, zone_.ticks + grace);
    orphans_.insert(ledger_.entries[slot].id);
}

void Ghosts::note_vanished(std::uint32_t slot) {
    const IdentityId id = ledger_.entries[slot].id;
    if (!ledger_.entries[slot].sources.empty()) vanished_[id] = ledger_.entries[slot].sources.back();
    ledger_.remove(slot);
}

Nodes Ghosts::take_doubts() {
    Nodes nodes = std::exchange(refused_, {});
    for (const auto& [id, source] : std::exchange(vanished_, {})) nodes = united(nodes, {source});
    for (const IdentityId id : std::exchange(fallen_back_, {})) {
        const std::vector<NodeId>& sources = ledger_.entries[ledger_.find(id)].sources;
        if (ledger_.is_ghost(id) && !sources.empty()) nodes = united(nodes, {sources.back()});
    }
    return nodes;
}

bool Ghosts::is_orphan(std::uint32_t slot) const {
    return ledger_.entries[slot].place == Ledger::mirrored_from(no_node);
}

/// An object goes whole, since its components hand rule sets down. Who sees a child sees its parent.
bool Ghosts::is_seen(IdentityId id) const {
    return std::ranges::any_of(zone_.engine.components_of(root_of(zone_.engine, id)).value(),
                               [&](IdentityId one) { return !zone_.engine.observers(one).empty(); });
}

void Ghosts::sweep_orphans() {
    std::vector<IdentityId> due;
    std::erase_if(orphans_, [&](IdentityId id) {
        const std::uint32_t slot = ledger_.find(id);
        if (!is_orphan(slot)) return true;
        const std::uint64_t since = ledger_.entries[slot].orphaned_at;
        if (zone_.ticks < since || (zone_.ticks < since + zone_.ranges.longest_linger() && is_seen(id))) return false;
        due.push_back(id);
        return true;
    });
    for (const IdentityId id : due) {
        if (!ledger_.is_ghost(id)) continue;
        const bool is_object = zone_.engine.describe(id).value().object == id;
        std::vector<Part> parts = is_object ? parts_from(zone_.engine, id) : std::vector<Part>{{id, id}};
        std::ranges::reverse(parts);
        for (const Part& part : parts) {
            if (is_orphan(ledger_.find(part.id))) remove_identity(zone_, part.id);
        }
    }
}

}  // namespace purview::zones
