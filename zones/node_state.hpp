// A node's parts, and the stages of its tick.
#pragma once

#include "zones/journal.hpp"
#include "zones/node_gate.hpp"
#include "zones/roll_call.hpp"
#include "zones/transfers.hpp"

namespace purview::zones {

/// Runs a call that returns a `Status` or a `Result`, and returns what it throws too.
template <class Call>
auto refusal_or(const Call& call) -> decltype(call()) {
    try {
        return call();
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    } catch (const std::bad_alloc&) {
        return Status{StatusCode::out_of_memory};
    } catch (const std::exception& error) {
        return Status{StatusCode::internal_error, error.what()};
    }
}

struct Node::State {
    State(Engine& engine, NodeConfig given);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// While it lives, the engine's calls are the node's own.
    class Ungated {
    public:
        explicit Ungated(State& state) : state_{state} {
            state.gate.settle();
            state.zone.engine.set_gate(nullptr).check();
        }
        Ungated(const Ungated&) = delete;
        Ungated& operator=(const Ungated&) = delete;
        ~Ungated() { static_cast<void>(state_.zone.engine.set_gate(&state_.gate)); }

    private:
        State& state_;
    };

    Report tick(Clock::time_point deadline);
    void checkpoint();
    void require_lease() const;
    /// Throws `Error` unless it is here and this node's.
    std::uint32_t own_slot(IdentityId id);
    void require_served(PlayerId player) const;
    void require_receiver(NodeId to) const;
    /// False if an earlier change is not in force yet.
    bool try_to_change_map(TileMap map);
    void change_map(TileMap map);
    bool balance();

    Zone zone;
    const NodeConfig& config = zone.config;
    Mirror mirror{zone};
    Ghosts ghosts{zone};
    Lenders lenders{zone};
    NodeGate gate{zone, mirror, ghosts, lenders};
    Transfers transfers{zone, mirror, ghosts, lenders};

    Broker broker{config.server, config.world, config.node};
    Registry registry{broker, config, first_map(config.world), zone.stats};
    Journal journal{broker, registry, config, zone.stats};
    Peers peers{broker, registry, config, zone.stats, zone.trouble};
    Tiles tiles{config.world, registry.map(), config.node};

    bool is_resumed = false;
    /// Of the last tick.
    Nodes late;

private:
    void keep_lease();
    void keep_in_touch();
    void follow_leases();
    void advance_clock();
    void follow_map();
    void post_checkpoint();
    void flush();
    void checkpoint_if_due();
    Departures send_frames(Clock::time_point deadline);
    void hold_scenery(const Departures& departures, std::map<NodeId, Frame>& frames);
    void apply_frames(Clock::time_point deadline);
    void send_hand_offs(const Departures& departures);
    void take_hand_offs(Clock::time_point deadline);
    void read_stream();

    /// Notes an `Error` as the tick's trouble, and goes on.
    void attempt(const std::function<void()>& call);
    /// Notes who is late.
    void wait_for(Clock::time_point deadline, const std::function<bool(NodeId)>& is_awaited);
    void note_late(const std::function<bool(NodeId)>& is_late);
    [[nodiscard]] bool is_nearby(NodeId node) const;
    [[nodiscard]] std::uint64_t lead() const;

    Nodes nearby_ = tiles.neighbours();
    /// This tick's, if all nodes are neighbours.
    std::optional<RollCall> roll_call_;
    /// The map that comes next, and the tick on which it does.
    std::optional<TileMap> next_map_;
    /// A tile may pass between any two nodes on that tick, so then all wait for all.
    std::uint64_t map_changed_at_ = 0;
    std::optional<std::uint64_t> checkpointed_at_;
    /// A notice may have been lost, or its sender killed.
    bool should_look_in_stream_ = true;
    /// Whether the next hand-off has had to wait for an identity with one of its ids to go.
    bool had_clash_ = false;
    std::uint64_t reconnects_ = 0;
};

}  // namespace purview::zones
