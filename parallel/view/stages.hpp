// The stages of bringing the open view up to date, in the order in which a tick runs them.
#pragma once

#include <cstdint>
#include <span>

#include "parallel/view/workbench.hpp"

namespace purview::detail {

/// Only a tick counts time.
enum class Occasion : std::uint8_t { tick, evaluation };

/// Moves the bits of relocated identities to their new lanes, reports the despawned, and nominates the unsettled.
void follow_moves(Workbench& bench, Vector<Holding>& part);

/// Makes `View::near` cover the pages from which an identity could enter.
void cover_near(Workbench& bench, Wake wake);
/// The same for `View::flat`.
void cover_flat(Workbench& bench);

/// Nominates the pending identities, and keeps `sweep` off them.
void take_pending(Workbench& bench);
/// The same for the identities in the player's groups, where their rules ask about groups.
void nominate_fellows(Workbench& bench);

/// Asks the rules about every lane that is not fixed, in all pages or in those that changed. Plain identities
/// enter and exit here. Kin, and those that may linger, are nominated.
void sweep(Workbench& bench, Vector<Holding>& part, bool all_pages);

/// Decides the nominees one by one, parents first, and the children of any that enters or exits.
void settle(Workbench& bench, Occasion occasion);

/// Takes back the entries that do not fit.
void apply_budget(Workbench& bench, std::uint32_t budget);

/// Works out the tiers of what is seen, in all pages or in those that changed.
void update_tiers(Workbench& bench, bool all_pages);

/// Fills in `Events::appeared` and `vanished`.
void find_whole_objects(Workbench& bench);

/// Lets go of every page and all that is due, without a word.
void abandon(Workbench& bench);

// For use between ticks, when the pages may be out of date.

/// Reports the despawned, and leaves all else to the tick.
void take_despawned(Workbench& bench);
/// Nominates every identity of the pages that the view should cover.
void nominate_covered(Workbench& bench);
/// For those of `identities` that are seen, and for all that entered.
void update_tiers(Workbench& bench, std::span<const Slot> identities);

}  // namespace purview::detail
