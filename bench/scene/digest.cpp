#include "bench/scene/digest.hpp"

#include <iomanip>
#include <sstream>

#include "bench/scene/random.hpp"

namespace purview::bench {

void Digest::add(const Report& report) {
    absorb(report.size());
    for (const PlayerDelta& delta : report) {
        absorb(delta.player.value);
        absorb(delta.despawned);
        absorb(delta.exited);
        absorb(delta.entered);
    }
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

}  // namespace purview::bench
