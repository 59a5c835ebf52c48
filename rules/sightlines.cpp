#include "rules/sightlines.hpp"

#include <algorithm>

namespace purview::detail {

Sightlines::Sightlines(Pool& own_pool)
    : pool{own_pool}, occlusion{pool}, occluder_changes{&pool}, game_changes{&pool}, casters_{&pool}, teams_{&pool} {}

std::shared_ptr<Caster> Sightlines::caster_for(const SightRule& rule, const AnswerTap& tap) const {
    SightRule whole = rule;
    for (std::vector<Vec3>* offsets : {&whole.eyes, &whole.targets})
        offsets->resize(std::max<std::size_t>(offsets->size(), 1));

    const std::lock_guard lock{mutex_};
    std::erase_if(casters_, [](const Known& known) { return known.caster.expired(); });
    if (whole.raycast.cast) {
        std::shared_ptr<Caster> caster = make_raycast_caster(whole, *this, tap);
        casters_.push_back({caster, {}});
        return caster;
    }
    for (const auto& [known, its] : casters_) {
        const bool is_alike =
            its.eyes == whole.eyes && its.targets == whole.targets && its.occluder_mask == whole.occluder_mask;
        if (std::shared_ptr<Caster> caster = is_alike ? known.lock() : nullptr) return caster;
    }
    std::shared_ptr<Caster> caster = make_occluder_caster(whole, *this);
    casters_.push_back({caster, std::move(whole)});
    return caster;
}

TeamSight& Sightlines::team_sight(const CompiledRule& rule, const AnchorSet& anchors) const {
    const std::lock_guard lock{mutex_};
    return teams_.try_emplace({&rule, &anchors}, pool).first->second;
}

template <class Visit>
void Sightlines::for_each_caster(Visit visit) {
    for (const Known& known : casters_) {
        if (const std::shared_ptr<Caster> caster = known.caster.lock()) visit(*caster);
    }
}

bool Sightlines::begin_tick() {
    begin_moment();
    for (auto* changes : {&occluder_changes, &game_changes}) std::ranges::sort(*changes, {}, &Occlusion::Change::space);
    for_each_caster([](Caster& caster) { caster.begin_tick(); });
    clear_and_trim(occluder_changes);
    clear_and_trim(game_changes);
    return has_failed_.exchange(false);
}

void Sightlines::end_tick(const World& world, std::uint64_t tick) {
    constexpr std::uint64_t ticks_between_tidying = 64;
    teams_.clear();
    if (tick % ticks_between_tidying == 0) for_each_caster([&](Caster& caster) { caster.tidy(world); });
}

}  // namespace purview::detail
