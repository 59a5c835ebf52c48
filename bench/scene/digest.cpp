#include "bench/scene/digest.hpp"

#include <iomanip>
#include <sstream>

#include "bench/scene/random.hpp"

namespace purview::bench {

void Digest::add(const Report& report) {
    absorb(report.size());
    for (const PlayerDelta& delta : report) {
        absorb(delta.player.value);
        absorb(delta.despawned_count);
        absorb(delta.exited);
        absorb(delta.entered);
        if (!delta.tiers.empty()) absorb(delta.tiers);
        absorb_if_any(Part::objects, delta.appeared, delta.vanished);
        if (!delta.reparented.empty()) absorb(delta.reparented);
        if (!delta.updates.empty()) absorb(delta.updates);
    }
    absorb_if_any(Part::waking, report.woke(), report.slept());
}

std::string Digest::text() const {
    std::ostringstream digits;
    digits << std::hex << std::setfill('0') << std::setw(16) << hash_;
    return digits.str();
}

// Zero scrambles to zero: without the increment, leading empty reports would leave no mark.
void Digest::absorb(std::uint64_t word) { hash_ = scramble(hash_ ^ word) + 1; }

void Digest::absorb(std::span<const IdentityId> ids) {
    absorb(ids.size());
    for (const IdentityId id : ids) absorb(id.value);
}

void Digest::absorb(std::span<const TierChange> tiers) {
    absorb(tiers.size());
    for (const TierChange& change : tiers) {
        absorb(change.id.value);
        absorb(change.tier);
    }
}

void Digest::absorb(std::span<const ParentChange> changes) {
    absorb(static_cast<std::uint64_t>(Part::parents));
    absorb(changes.size());
    for (const ParentChange& change : changes) {
        absorb(change.object.value);
        // Nothing is its own parent, so that can stand for none.
        absorb(change.parent.value_or(change.object).value);
    }
}

void Digest::absorb(std::span<const Update> updates) {
    absorb(static_cast<std::uint64_t>(Part::updates));
    absorb(updates.size());
    for (const Update& update : updates) {
        absorb(update.id.value);
        absorb(update.since);
    }
}

void Digest::absorb_if_any(Part part, std::span<const IdentityId> gained, std::span<const IdentityId> lost) {
    if (gained.empty() && lost.empty()) return;
    absorb(static_cast<std::uint64_t>(part));
    absorb(gained);
    absorb(lost);
}

}  // namespace purview::bench
