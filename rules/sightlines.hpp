// All that sight rules share: the occluders, what has changed since the last tick, and who remembers answers.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "rules/caster.hpp"

namespace purview::detail {

/// What a rule has found for a whole team on this tick, so that its members need not each go through all its anchors.
struct TeamSight {
    /// By whether the member had seen the lane, which decides its range.
    struct Lanes {
        std::array<Mask, 2> asked{}, passing{};
    };

    explicit TeamSight(Pool& pool) : pages{&pool} {}

    std::mutex mutex;
    std::pmr::map<const Page*, Lanes> pages;
};

class Sightlines {
public:
    explicit Sightlines(Pool& own_pool);

    // Many threads may call the const ones at once.
    /// Rules that cast the same segments at the occluders share one, and with it their answers.
    [[nodiscard]] std::shared_ptr<Caster> caster_for(const SightRule& rule, const AnswerTap& tap) const;
    [[nodiscard]] TeamSight& team_sight(const CompiledRule& rule, const AnchorSet& anchors) const;
    /// The game's world holds still for one moment: a tick, an evaluation or an explanation.
    void begin_moment() const { moment_.fetch_add(1, std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t moment() const { return moment_.load(std::memory_order_relaxed); }
    void note_failure() const { has_failed_.store(true, std::memory_order_relaxed); }

    [[nodiscard]] bool has_changes() const { return !occluder_changes.empty() || !game_changes.empty(); }
    /// Comes once the changes have woken whom they concern. Returns whether a raycast has thrown since the last one.
    bool begin_tick();
    void end_tick(const World& world, std::uint64_t tick);

    Pool& pool;
    Occlusion occlusion;
    /// Since the last tick: of the occluders, and by `Engine::invalidate_sight`.
    Vector<Occlusion::Change> occluder_changes, game_changes;

private:
    struct Known {
        std::weak_ptr<Caster> caster;
        SightRule rule;
    };

    template <class Visit>
    void for_each_caster(Visit visit);

    mutable std::mutex mutex_;
    mutable Vector<Known> casters_;
    mutable std::pmr::map<std::pair<const CompiledRule*, const AnchorSet*>, TeamSight> teams_;
    mutable std::atomic<std::uint64_t> moment_ = 0;
    mutable std::atomic<bool> has_failed_ = false;
};

}  // namespace purview::detail
