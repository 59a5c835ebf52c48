#include "zones/registry.hpp"

#include <thread>

#include "zones/tiles.hpp"

namespace purview::zones {
namespace {

std::string lease_key(NodeId node) { return "lease." + std::to_string(node.value); }

Bytes as_entry(Kind kind, NodeId node, const auto& value) {
    return cut_up({.kind = kind, .from = node}, encode(value), UINT32_MAX).front();
}

}  // namespace

Registry::Registry(Broker& broker, const NodeConfig& config, const TileMap& first_map, NodeStats& stats)
    : broker_{broker},
      world_{config.world},
      self_{config.node},
      stats_{stats},
      token_{random_start()},
      seats_(config.world.max_nodes) {
    if (!replace_map(first_map) && map_.world != first_map.world) {
        throw Error{StatusCode::invalid_argument,
                    "the server has a world named " + world_.name + " with other settings, or of another version"};
    }
    acquire();
    poll();
}

Registry::~Registry() {
    try {
        Lease ended = lease(self_);
        ended.is_held = false;
        if (ended.token == token_) write(self_, ended);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it runs out by itself
    }
}

void Registry::note(const Message& entry) {
    const std::optional<Piece> piece = read_piece(entry.bytes());
    if (const NodeId node = entry.addressee(); node.value < seats_.size()) {
        Seat& seat = seats_[node.value];
        if (entry.sequence() <= seat.revision) return;
        const auto found = piece && piece->header.kind == Kind::lease ? decode<Lease>(piece->part) : std::nullopt;
        seat = {found.value_or(seat.lease), entry.sequence(), Clock::now()};
        stats_.dropped += found ? 0 : 1;
    } else if (entry.sequence() > map_revision_) {
        auto found = piece && piece->header.kind == Kind::map ? decode<TileMap>(piece->part) : std::nullopt;
        if (found && fits(*found, world_)) {
            map_ = std::move(*found);
            map_revision_ = entry.sequence();
        } else {
            ++stats_.dropped;
        }
    }
}

void Registry::refresh(const std::string& key) {
    if (const std::optional<Message> entry = broker_.last(Store::bucket, key)) note(*entry);
}

void Registry::poll() {
    while (const std::optional<Message> entry = broker_.next(Store::bucket, ">", polled_ + 1)) {
        polled_ = entry->sequence();
        note(*entry);
    }
}

bool Registry::write(NodeId node, const Lease& lease) {
    Seat& seat = seats_[node.value];
    const auto revision =
        broker_.append(Store::bucket, lease_key(node), as_entry(Kind::lease, self_, lease), seat.revision);
    if (revision) {
        seat = {lease, *revision, Clock::now()};
    } else {
        refresh(lease_key(node));
    }
    return revision.has_value();
}

bool Registry::hold(std::uint64_t term) {
    const Clock::time_point asked = Clock::now();
    if (!write(self_, {token_, term, true, needs_from_})) return false;
    valid_until_ = asked + (world_.lease * 9 / 10);
    due_ = asked + (world_.lease / 4);
    return true;
}

void Registry::acquire() {
    const Seat& seat = seats_[self_.value];
    refresh(lease_key(self_));
    const std::uint64_t found = seat.revision;
    for (;;) {
        if (seat.lease.is_held && seat.revision != found)
            throw Error{StatusCode::duplicate_id, "another process is running as node " + std::to_string(self_.value)};
        if (!seat.lease.is_held || Clock::now() >= seat.seen_at + world_.lease) {
            if (hold(seat.lease.term + 1)) return;
        } else {
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
            refresh(lease_key(self_));
        }
    }
}

void Registry::renew() {
    const Lease& mine = lease(self_);
    while (mine.token == token_) {
        if (hold(mine.term + (mine.is_held ? 0 : 1))) return;
        if (!broker_.last(Store::bucket, lease_key(self_)))
            throw Error{StatusCode::io_error, "the NATS server has lost the world " + world_.name};
    }
    is_replaced_ = true;
}

bool Registry::keep() {
    if (is_replaced_ || Clock::now() < due_) return false;
    // No one could renew while the server was away, so all get a whole length from its return.
    if (const std::uint64_t count = broker_.traffic().reconnects; std::exchange(reconnects_, count) != count) {
        for (Seat& seat : seats_) seat.seen_at = Clock::now();
    }
    renew();
    poll();
    for (NodeId node; node.value < seats_.size() && !is_replaced_; ++node.value) {
        Lease other = lease(node);
        if (node == self_ || !other.is_held || Clock::now() < seats_[node.value].seen_at + world_.lease) continue;
        other.is_held = false;
        write(node, other);
    }
    return true;
}

bool Registry::replace_map(const TileMap& map) {
    const Bytes entry = as_entry(Kind::map, self_, map);
    if (entry.size() > broker_.part_size())
        throw Error{StatusCode::limit_exceeded,
                    "the map would not fit into one message: use fewer tiles, or reset spaces"};
    const std::optional<std::uint64_t> revision = broker_.append(Store::bucket, "map", entry, map_revision_);
    if (revision) {
        map_ = map;
        map_revision_ = *revision;
    } else {
        refresh("map");
    }
    return revision.has_value();
}

}  // namespace purview::zones
