// Describes an engine, or a part of it, as the records of a snapshot. Compaction goes through these too, so state that
// they leave out is lost in the random games.
#pragma once

#include <span>

#include "record/snapshot.hpp"
#include "views/players.hpp"

namespace purview::detail {

// These only read, so many threads may call them at once.

record::Bytes save_engine(const Players& players);
record::Bytes save_tree(const Players& players, Slot head);
record::Bytes save_player(const Players& players, PlayerSlot player);

/// Adds the despawns that the players' views mention, and then the views. With `in_entering_order`, a reader that lacks
/// some of the identities can have them exit children first.
void save_views(const Players& players, std::span<const PlayerSlot> whose, bool in_entering_order,
                record::SnapshotWriter& out);

}  // namespace purview::detail
