// The format of snapshots and exports: a list of records, each a command or a piece of state that no command sets.
//
//     "PURVIEW\0"  version: 4 bytes  kind: 4  size of the records: 8  the records  CRC-32 of all before: 4
//
// A record is its index in `Record`, and then the keys and values that the table of fields gives it, in that order.
// So a later release may add records at the end, and optional fields anywhere, and still read what this one wrote.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "purview/command.hpp"

namespace purview::record {

using Bytes = std::vector<std::byte>;

enum class Contents : std::uint8_t { engine, tree, player };

namespace saved {

struct Clock {
    std::uint64_t ticks = 0;
};

struct Rules {
    RuleSetId id{};
    /// Its custom rules and raycasts lack their functions.
    RuleSet rule_set{};
};

/// Comes after all rule sets.
struct NextRuleSet {
    RuleSetId id{};
};

/// Comes after all spawns: those that were spawned or given a parent since the last tick.
struct Arrivals {
    std::vector<IdentityId> ids{};
};

struct CameraZoom {
    GroupId group{};
    double zoom = 1;
    CameraFrame frame{};
};

/// One life of an id, which may have been despawned and spawned again.
struct Life {
    IdentityId id{};
    /// Its place in `Despawns`, from 1, or 0 for the living one.
    std::uint32_t despawned = 0;
};

struct Despawn {
    IdentityId id{};
    Life object{};
};

/// Comes before the views: the despawns that they mention, in the order in which they exit.
struct Despawns {
    std::vector<Despawn> all{};
};

/// An object whose parent is not the one that the player was told, or may vanish first.
struct Rehung {
    Life object{};
    std::optional<Life> told{}, actual{};
};

struct View {
    PlayerId player{};
    std::vector<IdentityId> seen{};
    /// Each of these columns has a value for each of `seen`, or is empty if all would be 0.
    std::vector<std::uint32_t> tiers{}, lingered{};
    /// Held back by the budget.
    std::vector<IdentityId> waiting{};
    /// Yet to exit: places in `Despawns`, and before them what was handed off but never existed here.
    std::vector<std::uint32_t> despawned{};
    std::vector<IdentityId> unknown{};
    std::vector<Rehung> rehung{};
    /// More columns, while updates are on: the ticks since it was sent; the wait that the next tick would score, or 0
    /// if it is not pending; and its focus less 1. They count back, so that they suit another engine's clock.
    std::vector<std::uint64_t> ages{}, waits{};
    std::vector<std::uint32_t> focus{};
};

/// Comes after the views and the report options: what has woken or gone to sleep since the last report.
struct Unreported {
    std::vector<IdentityId> ids{};
};

}  // namespace saved

/// Stored by index, so add to the end only.
using Record =
    std::variant<saved::Clock, saved::Rules, saved::NextRuleSet, saved::Arrivals, saved::CameraZoom, saved::Despawns,
                 saved::View, saved::Unreported, command::SetReportOptions, command::SetDefaultRuleSet,
                 command::SetRuleSetName, command::AddPlayer, command::SetPaused, command::SetBudget,
                 command::SetPlayerRangeScale, command::SetViewpoint, command::PlayerJoinGroup, command::SetPlayerName,
                 command::ShareVision, command::SetCamera, command::Spawn, command::SpawnComponent,
                 command::SetIdentityRangeScale, command::IdentityJoinGroup, command::IdentityLeaveGroup,
                 command::SetIdentityName, command::Whitelist, command::Blacklist, command::Link, command::SetFacing,
                 command::SetVolumes, command::SetSurface, command::SetReach, command::SetBandwidth,
                 command::MarkChanged, command::AddMesh, command::SetOccluder>;

class SnapshotWriter {
public:
    explicit SnapshotWriter(Contents contents);

    void add(Record record);
    [[nodiscard]] Bytes finish() &&;

private:
    Bytes bytes_;
    std::size_t size_;
    Contents contents_;
};

/// Throws `Error`, with `invalid_argument` and the cause, at bytes that it cannot take.
class SnapshotReader {
public:
    /// Checks all that the header and the checksum can tell.
    SnapshotReader(std::span<const std::byte> bytes, Contents contents);

    /// None after the last.
    std::optional<Record> next();

private:
    std::span<const std::byte> rest_;
};

/// Throws that `Error`, for records that have a right checksum but make no sense.
[[noreturn]] void refuse_record(std::string_view fault);

inline constexpr std::size_t snapshot_header_size = 24;

[[nodiscard]] bool begins_as_snapshot(std::span<const std::byte> bytes);
/// The size of the whole, by its header. Throws as `SnapshotReader` does.
[[nodiscard]] std::uint64_t stated_size(std::span<const std::byte> header);
/// Writes the header over the first bytes, and appends the checksum.
void seal(Bytes& bytes, Contents contents);

}  // namespace purview::record
