// Brings back what a snapshot's players have yet to be told of: despawns and arrivals.
#include "core/world.hpp"

namespace purview::detail {

// Its id may be in use, so it lives and dies under another.
Slot World::add_despawned(IdentityId id) {
    IdentityId unused = id;
    while (identity_ids_.find(unused) != none) unused.value += 0x9E37'79B9'7F4A'7C15;
    spawn(unused, {}).check();
    const Slot slot = identity_ids_.find(unused);
    despawn(unused).check();
    identity_ids_.relabel(slot, id);
    return slot;
}

void World::set_former_object(Slot despawned, Slot head) {
    despawned_heads_[identities_[despawned].despawn_rank] = head;
    if (identities_[head].alive()) lost_components_.push_back(despawned);
}

void World::set_arriving(Slot slot, bool arriving) {
    identities_[slot].arriving = arriving;
    if (!arriving) return;
    touch(slot);
    if (const Slot wearer = moving_wearer(slot); wearer != none) touch(wearer);
}

void World::keep_only_arrivals_touched() {
    Vector<Slot> indexed{touched_.get_allocator()};
    indexed.swap(touched_);
    keep_journal(false);
    for (const Slot slot : indexed) set_arriving(slot, identities_[slot].arriving);
}

}  // namespace purview::detail
