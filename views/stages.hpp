// The stages of bringing the open view up to date, in the order in which `update_view` runs them.
#pragma once

#include <optional>

#include "views/player_views.hpp"
#include "views/view_update.hpp"

namespace purview::detail {

void update_view(ViewUpdate& update, Reasons reasons);

/// A restored view has bits, but not the columns that tie lanes to each other. Such lanes start again from pairs.
void unfold_restored(ViewUpdate& update);

/// Moves the bits of relocated lanes to their new places. Of dissolved lanes, it reports the despawned, and keeps the
/// survivors as pairs.
void follow_lanes(ViewUpdate& update, Reasons reasons);

/// Makes the view hold the pages from which a lane could enter.
void cover_pages(ViewUpdate& update, Reasons reasons);

/// Whether the view covers the layout only as far as `View::cap_reach`.
bool is_limited_by_cap(const ViewUpdate& update, const Layout& layout);

/// Reads the lists and groups of the lanes that were named, into their columns.
void run_rechecks(ViewUpdate& update, Reasons reasons);

/// Queues the pages that the reasons concern.
void queue_pages(ViewUpdate& update, Reasons reasons);
/// Works out what passes the rules, links, linger and lists, in the queued pages and in those that links lead to.
void sweep_queued(ViewUpdate& update);

/// The sweep's two steps for links: it notes each page with news that has any, and follows them once it has been
/// through all.
void note_links(ViewUpdate& update, const PageWork& work, Mask passing, Mask failing);
void follow_links(ViewUpdate& update);
/// The sweep of a world with caps, and then `apply_caps` if that is still needed.
void sweep_with_caps(ViewUpdate& update);
/// Decides the capped pages without a sweep, if it can, and then returns how far it had to look.
std::optional<float> rank_crowd(ViewUpdate& update);
/// Takes out the objects that are not among the nearest of their cap. `apply_parents` runs it again if it sweeps.
void apply_caps(ViewUpdate& update);
/// Takes out what has a parent that is not wanted, and brings in the children that are found from their parents.
void apply_parents(ViewUpdate& update);

/// Admits what is free, and then what waits to enter, by rank and nearness.
void apply_budget(ViewUpdate& update, const PlayerSettings& settings);

void decide_tiers(ViewUpdate& update);

/// Writes the view and the events.
void commit(ViewUpdate& update);

}  // namespace purview::detail
