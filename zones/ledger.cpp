#include "zones/ledger.hpp"

namespace purview::zones {
namespace {

template <class From, class To>
std::vector<To> ends_of(const std::set<std::pair<From, To>>& links, From from) {
    std::vector<To> ends;
    for (auto link = links.lower_bound({from, {}}); link != links.end() && link->first == from; ++link)
        ends.push_back(link->second);
    return ends;
}

}  // namespace

std::uint32_t Ledger::add(IdentityId id, std::uint64_t stamp, std::uint32_t place) {
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(entries.size()));
        entries.emplace_back();
    }
    const std::uint32_t slot = vacant_.back();
    vacant_.pop_back();
    entries[slot] = {id, stamp, place};
    place == at_home ? homes_.put({id, slot}) : watchlist.put({id, slot, place, untold});
    ghosts_ += entries[slot].is_ghost() ? 1 : 0;
    return slot;
}

void Ledger::remove(std::uint32_t slot) {
    const Entry entry = std::exchange(entries[slot], {});
    for (const Life needs : needs_of(entry.id)) unlink(entry.id, needs);
    entry.place == at_home ? homes_.erase(entry.id) : watchlist.erase(entry.id);
    ghosts_ -= entry.is_ghost() ? 1 : 0;
    vacant_.push_back(slot);
}

void Ledger::set_place(std::uint32_t slot, std::uint32_t place, Vec3 told) {
    Entry& entry = entries[slot];
    if (place != at_home) {
        watchlist.put({entry.id, slot, place, told});
        if (entry.place == at_home) homes_.erase(entry.id);
    } else if (entry.place != at_home) {
        homes_.put({entry.id, slot});
        watchlist.erase(entry.id);
    }
    ghosts_ -= entry.is_ghost() ? 1 : 0;
    entry.place = place;
    ghosts_ += entry.is_ghost() ? 1 : 0;
}

void Ledger::link(IdentityId id, Life needs) {
    needs_.emplace(id, needs);
    needed_.emplace(needs, id);
}

void Ledger::unlink(IdentityId id, Life needs) {
    needs_.erase({id, needs});
    needed_.erase({needs, id});
}

void Ledger::unlink_from(Life needs) {
    for (const IdentityId id : needed_by(needs)) unlink(id, needs);
}

std::vector<Life> Ledger::needs_of(IdentityId id) const { return ends_of(needs_, id); }

std::vector<IdentityId> Ledger::needed_by(Life needs) const { return ends_of(needed_, needs); }

}  // namespace purview::zones
