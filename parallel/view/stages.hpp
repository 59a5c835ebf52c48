// The stages of bringing the open view up to date, in the order in which a tick runs them.
#pragma once

#include "parallel/view/workbench.hpp"

namespace purview::detail {

/// Moves the bits of relocated identities to their new lanes, reports the despawned, and nominates the unsettled.
void follow_moves(Workbench& bench, Vector<Holding>& part);

/// Makes `View::near` cover the pages from which an identity could enter.
void cover_near(Workbench& bench, Wake wake);
/// The same for `View::flat`.
void cover_flat(Workbench& bench);

/// Nominates the pending identities, and keeps `sweep` off them.
void take_pending(Workbench& bench);

/// Asks the rules about every lane that is not fixed, in all pages or in those that changed. Plain identities
/// enter and exit here, and kin are nominated.
void sweep(Workbench& bench, Vector<Holding>& part, bool all_pages);

/// Decides the nominees one by one, parents first, and the children of any that enters or exits.
void settle(Workbench& bench);

/// Lets go of every page, without a word.
void abandon(Workbench& bench);

/// For use between ticks: reports the despawned, and leaves all else to the tick.
void take_despawned(Workbench& bench);

}  // namespace purview::detail
