// Brings back the despawns that a snapshot's players have yet to be told of.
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

}  // namespace purview::detail
