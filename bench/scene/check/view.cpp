#include "bench/scene/check/view.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <ranges>
#include <set>
#include <utility>

#include "bench/scene/check/budget.hpp"

namespace purview::bench::check {

void View::restart(const Ledger& ledger, std::span<const IdentityId> seen) {
    sights_.clear();
    departures_.clear();
    for (const IdentityId id : std::set<IdentityId, std::greater<>>{seen.begin(), seen.end()}) {
        sights_[id] = {};
        if (!ledger.contains(id)) note({id, id});
    }
}

void View::note(const Departure& departure) {
    if (sights_.erase(departure.id) != 0) departures_.push_back(departure);
}

void View::open(const Ledger& ledger, bool is_tick) {
    eyes_.emplace(ledger, player_);
    is_tick_ = is_tick;
    verdicts_.clear();
    tiers_.clear();
    for (std::vector<IdentityId>* ids : {&exited_, &entered_, &appeared_, &vanished_}) ids->clear();
}

bool View::decide(const Subject& subject, bool sees_parent) {
    Verdict verdict{subject, sights_.contains(subject.identity().id)};
    if (verdict.was_seen || subject.goes_by != nullptr) verdict.last_tier = last_tier(subject);
    if (sees_parent) judge(verdict);
    if (verdict.was_seen || verdict.seen) verdicts_.push_back(verdict);
    return verdict.seen;
}

std::optional<unsigned> View::last_tier(const Subject& subject) const {
    if (const auto sight = sights_.find(subject.identity().id); sight != sights_.end()) return sight->second.tier;
    return subject.goes_by == nullptr ? std::nullopt : last_tier(*subject.goes_by);
}

/// All of the decision but the parent and the budget.
void View::judge(Verdict& verdict) const {
    const Identity& identity = verdict.identity();
    const RuleSet* rule_set = verdict.rule_set;
    verdict.seen = eyes_->is_whitelisted(verdict);
    if (verdict.seen || eyes_->is_blacklisted(verdict)) return;
    verdict.seen = rule_set == nullptr || eyes_->owns(identity) || eyes_->passes(verdict);
    if (verdict.seen || !verdict.was_seen || rule_set->linger == 0 || eyes_->is_elsewhere(*verdict.object)) return;
    verdict.failed = sights_.at(identity.id).failed + (is_tick_ ? 1 : 0);
    verdict.seen = verdict.failed <= rule_set->linger;
}

PlayerDelta View::close(bool with_objects) {
    std::ranges::sort(verdicts_, {}, &Verdict::key);
    if (const auto budget = eyes_->player().budget; budget && is_tick_) hold_back(verdicts_, *eyes_, *budget);

    for (const Verdict& verdict : verdicts_) {
        if (verdict.seen) write_entry(verdict);
        if (!verdict.seen && sights_.erase(verdict.identity().id) != 0) exited_.push_back(verdict.identity().id);
    }
    const std::size_t despawned = departures_.size();
    for (const Departure& departure : departures_ | std::views::reverse) exited_.push_back(departure.id);
    std::ranges::reverse(exited_);
    if (with_objects) write_objects();
    departures_.clear();
    return {player_, exited_, entered_, despawned, tiers_, appeared_, vanished_};
}

unsigned View::tier_of(const Verdict& verdict) const {
    if (verdict.rule_set == nullptr || eyes_->owns(verdict.identity())) return 0;
    const float distance = std::sqrt(eyes_->squared_distance(*verdict.object));
    unsigned number = 0;
    for (const Tier& tier : verdict.rule_set->tiers) {
        const bool had_it = verdict.last_tier && *verdict.last_tier <= number;
        if (distance <= (had_it ? tier.distance + tier.dead_zone : tier.distance)) break;
        ++number;
    }
    return number;
}

void View::write_entry(const Verdict& verdict) {
    const IdentityId id = verdict.identity().id;
    const unsigned tier = tier_of(verdict);
    const bool has_tiers = verdict.rule_set != nullptr && !verdict.rule_set->tiers.empty();
    if (!verdict.was_seen) entered_.push_back(id);
    if (verdict.was_seen ? sights_.at(id).tier != tier : has_tiers) tiers_.push_back({id, tier});
    sights_[id] = {tier, verdict.failed};
}

/// A scene despawns only whole objects. The verdicts and the departures of one object stand together.
void View::write_objects() {
    for (auto first = verdicts_.begin(); first != verdicts_.end();) {
        const auto end =
            std::find_if(first, verdicts_.end(), [&](const Verdict& one) { return one.object != first->object; });
        const bool before = std::ranges::any_of(first, end, &Verdict::was_seen);
        const bool after = std::ranges::any_of(first, end, &Verdict::seen);
        if (before != after) (after ? appeared_ : vanished_).push_back(first->object->id());
        first = end;
    }
    std::optional<IdentityId> last;
    for (const Departure& departure : departures_ | std::views::reverse) {
        if (std::exchange(last, departure.object) != departure.object) vanished_.push_back(departure.object);
    }
    std::ranges::reverse(vanished_);
}

}  // namespace purview::bench::check
