#include "zones/ledger.hpp"

namespace purview::zones {

std::uint32_t Ledger::add(IdentityId id, std::uint64_t stamp, std::uint32_t place) {
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(tracks.size()));
        tracks.emplace_back();
        entries.emplace_back();
    }
    const std::uint32_t slot = slots_[id] = vacant_.back();
    vacant_.pop_back();
    tracks[slot] = {id, no_slot, 0};
    entries[slot].stamp = stamp;
    convert(slot, place);
    return slot;
}

void Ledger::remove(std::uint32_t slot) {
    const IdentityId id = tracks[slot].id;
    for (const IdentityId needs : needs_of(id)) unlink(id, needs);
    convert(slot, 0);
    slots_.erase(id);
    entries[slot] = {};
    // A guess that still points here must not match the id's next life.
    tracks[slot].id = {};
    vacant_.push_back(slot);
}

void Ledger::convert(std::uint32_t slot, std::uint32_t place) {
    ghosts_ -= tracks[slot].is_ghost() ? 1 : 0;
    tracks[slot].place = place;
    ghosts_ += tracks[slot].is_ghost() ? 1 : 0;
}

void Ledger::link(IdentityId id, IdentityId needs) {
    needs_.emplace(id, needs);
    needed_.emplace(needs, id);
}

void Ledger::unlink(IdentityId id, IdentityId needs) {
    needs_.erase({id, needs});
    needed_.erase({needs, id});
}

void Ledger::unlink_from(IdentityId needs) {
    for (const IdentityId id : needed_by(needs)) unlink(id, needs);
}

std::vector<IdentityId> Ledger::ends_of(const Links& links, IdentityId id) {
    std::vector<IdentityId> ends;
    for (auto link = links.lower_bound({id, {}}); link != links.end() && link->first == id; ++link)
        ends.push_back(link->second);
    return ends;
}

}  // namespace purview::zones
