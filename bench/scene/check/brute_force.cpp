#include "bench/scene/check/brute_force.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <variant>

namespace purview::bench::check {

BruteForce::BruteForce(std::vector<PlayerId> sample) : sample_{std::move(sample)} {
    std::ranges::sort(sample_);
    for (const PlayerId player : sample_) views_.emplace_back(player);
}

void BruteForce::apply(const Step& step) {
    for (const Change& change : step.changes) follow(change);
    for (std::size_t nth = 0; nth < step.moved.size(); ++nth) ledger_.move(step.moved[nth], step.positions[nth]);
}

Report BruteForce::evaluate(const Command& evaluation) {
    open(evaluation.player, false);
    if (evaluation.player) decide_all();
    std::set<const Object*> roots;
    for (const IdentityId id : evaluation.trees) {
        const Object* root = &ledger_.objects().at(id);
        while (root->parent != nullptr) root = root->parent;
        if (roots.insert(root).second) decide_tree(*root);
    }
    return close();
}

Report BruteForce::tick() {
    ledger_.zoom_cameras();
    open(std::nullopt, true);
    decide_all();
    Report report = close();
    ledger_.end_tick();
    return report;
}

void BruteForce::follow(const Change& change) {
    ledger_.apply(change);
    for (const Departure& departure : ledger_.take_departures()) {
        for (View& view : views_) view.note(departure);
        awake_.erase(departure.id);
    }
    if (const auto* added = std::get_if<AddPlayer>(&change)) restart(added->player, added->options.seen);
    if (const auto* removed = std::get_if<RemovePlayer>(&change)) restart(removed->player);
    if (const auto* pause = std::get_if<SetPaused>(&change); pause != nullptr && pause->paused) restart(pause->player);
}

void BruteForce::restart(PlayerId player, std::span<const IdentityId> seen) {
    const auto view = std::ranges::find(views_, player, &View::player);
    if (view != views_.end()) view->restart(ledger_, seen);
}

void BruteForce::open(std::optional<PlayerId> only, bool is_tick) {
    open_.clear();
    for (View& view : views_) {
        const auto found = ledger_.players().find(view.player());
        if (found == ledger_.players().end() || found->second.paused || (only && only != view.player())) continue;
        view.open(ledger_, is_tick);
        open_.push_back(&view);
    }
}

void BruteForce::decide_all() {
    if (open_.empty()) return;
    for (const auto& [id, object] : ledger_.objects()) {
        if (object.parent == nullptr) decide_tree(object);
    }
}

void BruteForce::decide(const Object& object, const Subject* parent, Inherited inherited, Viewers of_parent) {
    const std::size_t depth = parent == nullptr ? 0 : parent->depth + 1;
    Viewers viewers = 0;
    Subject first;
    for (std::size_t nth = 0; nth < object.identities.size(); ++nth) {
        const std::optional<RuleSetId> own = object.identities[nth].rule_set;
        const Inherited applies = own ? Inherited{own, Source{depth, nth}} : inherited;
        Subject subject{&object, nth, depth, applies.rule_set ? &ledger_.rule_set(*applies.rule_set) : nullptr,
                        applies.source};
        dress(subject, nth == 0 ? parent : &first);
        if (nth == 0) first = subject;
        if (own && subject.rule_set->children_inherit) inherited = applies;
        for (std::size_t place = 0; place < open_.size(); ++place) {
            const Viewers bit = Viewers{1} << place;
            if (open_[place]->decide(subject, (of_parent & bit) != 0)) viewers |= bit;
        }
    }
    for (const Object* child : object.children) decide(*child, &first, inherited, viewers);
}

void BruteForce::dress(Subject& subject, const Subject* host) const {
    if (host != nullptr && subject.is_part_at(host->depth)) {
        subject.range_scale = host->range_scale;
        subject.groups = host->groups;
        if (ledger_.is_arriving(*subject.object) && (subject.nth != 0 || subject.object->follows()))
            subject.goes_by = host;
    }
    const Identity& identity = subject.identity();
    if (identity.range_scale) subject.range_scale = *identity.range_scale;
    if (identity.groups) subject.groups = *identity.groups;
}

Report BruteForce::close() {
    deltas_.clear();
    for (View* view : open_) {
        const PlayerDelta delta = view->close(ledger_.report_options().objects);
        if (!delta.exited.empty() || !delta.entered.empty() || !delta.tiers.empty()) deltas_.push_back(delta);
    }
    if (ledger_.report_options().waking) compare_awake();
    return {deltas_, woke_, slept_, {}};
}

void BruteForce::compare_awake() {
    std::set<IdentityId> now;
    for (const View& view : views_) {
        for (const auto& [id, sight] : view.sights()) now.insert(id);
    }
    woke_.clear();
    slept_.clear();
    std::ranges::set_difference(now, awake_, std::back_inserter(woke_));
    std::ranges::set_difference(awake_, now, std::back_inserter(slept_));
    awake_ = std::move(now);
}

}  // namespace purview::bench::check
