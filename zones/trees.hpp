// Trees into and out of the engine. A changed tree is sent whole, and the receiver edits what it has until the two are
// alike. So one mechanism mirrors every setting, repairs after a loss and takes a hand-off, and no view notices.
#pragma once

#include "purview/exports.hpp"
#include "zones/ledger.hpp"

namespace purview::zones {

/// In order.
std::vector<IdentityId> spawned_by(std::span<const Command> commands);
/// The identity of a whitelist or blacklist entry.
std::optional<IdentityId> listed_by(const Command& command);

/// Whether an engine's refusal is the message's fault. One for want of memory or of a rule set may pass.
bool is_malformed(const Error& refusal);
/// Counts a malformed message as dropped. Any other refusal is the tick's trouble, and worth asking again: then true.
bool note_refusal(Zone& zone, const Error& refusal);

IdentityId root_of(const Engine& engine, IdentityId id);

struct Part {
    IdentityId id;
    /// Its object's first identity.
    IdentityId object;
};
/// The identities in and below the object, parents first.
std::vector<Part> parts_from(const Engine& engine, IdentityId object);

/// Without cargo.
Tree pack_tree(const Zone& zone, IdentityId root);
/// Makes the engine's tree like this one. What is new becomes a ghost without a source. Throws the engine's refusal.
void graft_tree(Zone& zone, const Tree& tree);
/// Despawns the identity, or with a first identity its object. Its children become roots.
void remove_identity(Zone& zone, IdentityId id);

/// Leaves the player no other groups or viewpoints.
void set_lending(Engine& engine, const Lender& lender);
/// Leaves of a player only its name, its identities, its list entries and its loan.
void make_remote(Zone& zone, PlayerId player);

}  // namespace purview::zones
