// An engine with one distance rule, beside a plain copy of its world and of some clients, to check it by.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "bench/scene/measurement.hpp"
#include "purview/purview.hpp"
#include "reference/reference.hpp"

namespace purview::bench {

/// What is owned is an anchor.
struct Thing {
    Vec3 position{};
    std::optional<PlayerId> owner{};
    std::optional<IdentityId> parent{};
    SpaceId space{};
};

/// Only the engine's calls count towards either.
struct Effort {
    double milliseconds = 0;
    /// Calls, entries of batches, and events.
    std::uint64_t work = 0;
};

class Witness {
public:
    Witness(const Config& config, const DistanceRule& rule);

    /// The deltas of a few players at a time are kept, and checked.
    void add_player(PlayerId player);
    /// What it owns must have been despawned, or be before the next check.
    void remove_player(PlayerId player);
    /// A child must have a higher id than its parent.
    void spawn(IdentityId id, const Thing& thing);
    /// Its children must have been despawned.
    void despawn(IdentityId id);

    /// Moves all, in one batch, to `next(thing)`.
    template <class Next>
    void move_all(Next next) {
        ids_.clear();
        positions_.clear();
        for (auto& [id, thing] : things_) {
            ids_.push_back(id);
            positions_.push_back(thing.position = next(thing));
        }
        timed(ids_.size(), [&](Engine& engine) { engine.set_positions(ids_, positions_).check(); });
    }

    void tick();
    /// Throws unless the watched players' views are then what the reference gives, on a sample if the world is large.
    void checked_tick();

    template <class Call>
    void timed(std::size_t work, Call call) {
        const Stopwatch stopwatch;
        call(engine_);
        effort_.milliseconds += stopwatch.milliseconds();
        effort_.work += work;
    }

    [[nodiscard]] const Thing& thing(IdentityId id) const { return things_.at(id); }
    [[nodiscard]] const Effort& effort() const { return effort_; }
    [[nodiscard]] std::size_t memory() const { return engine_.stats().memory_bytes; }

private:
    using Client = std::unordered_set<IdentityId>;

    [[nodiscard]] reference::Reference copy_world() const;

    Engine engine_;
    DistanceRule rule_;
    std::unordered_map<IdentityId, Thing> things_;
    std::map<PlayerId, Client> clients_;
    std::vector<IdentityId> ids_;
    std::vector<Vec3> positions_;
    Effort effort_;
};

}  // namespace purview::bench
