// The leases and the map, in the key-value bucket. A node rewrites its lease four times in a lease's length, and trusts
// it for nine tenths of that length from when it asked. Any node that has seen one revision for a whole length marks it
// as ended, by compare-and-set. So the holder has always stopped first, and no two clocks are ever compared.
#pragma once

#include "zones/broker.hpp"

namespace purview::zones {

class Registry {
public:
    /// Makes the world from `first_map`, or checks that it is the same, and takes the lease.
    Registry(Broker& broker, const NodeConfig& config, const TileMap& first_map, NodeStats& stats);
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    ~Registry();

    /// When it is due: reads what has changed, renews the lease and ends those that have run out. Says whether it was.
    bool keep();
    [[nodiscard]] Clock::time_point due() const { return due_; }
    /// Reads what has changed.
    void poll();

    [[nodiscard]] bool is_valid() const { return !is_replaced_ && Clock::now() < valid_until_; }
    /// Whether another process has joined as this node.
    [[nodiscard]] bool is_replaced() const { return is_replaced_; }
    void note_replaced() { is_replaced_ = true; }
    /// Published with the next renewal.
    void set_needs_from(std::uint64_t sequence) { needs_from_ = sequence; }

    [[nodiscard]] const Lease& lease(NodeId node) const { return seats_[node.value].lease; }
    /// The newest, which may not be in force yet.
    [[nodiscard]] const TileMap& map() const { return map_; }
    /// False if another node changed it first.
    bool replace_map(const TileMap& map);

private:
    struct Seat {
        Lease lease;
        std::uint64_t revision = 0;
        Clock::time_point seen_at;
    };

    void note(const Message& entry);
    void refresh(const std::string& key);
    bool write(NodeId node, const Lease& lease);
    bool hold(std::uint64_t term);
    void acquire();
    void renew();

    Broker& broker_;
    const World& world_;
    NodeId self_;
    NodeStats& stats_;
    std::uint64_t token_;
    std::vector<Seat> seats_;
    TileMap map_;
    std::uint64_t map_revision_ = 0, polled_ = 0, reconnects_ = 0, needs_from_ = 0;
    Clock::time_point due_, valid_until_;
    bool is_replaced_ = false;
};

}  // namespace purview::zones
