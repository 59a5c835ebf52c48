// The reference's `tick` and `evaluate`.
#include <algorithm>
#include <ranges>
#include <utility>

#include "reference/decision.hpp"
#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// Takes what the budget holds back out of `seen`, and returns it.
std::set<IdentityId> hold_back(const Viewer& viewer, std::vector<Verdict>& seen) {
    const std::set<const Object*> waiting = over_budget(viewer, seen);
    std::set<IdentityId> held;
    for (const Verdict& verdict : seen) {
        if (waiting.contains(verdict.identity().object)) held.insert(verdict.identity().id);
    }
    std::erase_if(seen, [&](const Verdict& verdict) { return held.contains(verdict.identity().id); });
    return held;
}

/// The names of the objects that are not among `others`, each where it first comes.
std::vector<IdentityId> names_not_in(std::set<Life> others, const std::ranges::range auto& objects) {
    std::vector<IdentityId> names;
    for (const Life& object : objects) {
        if (others.insert(object).second) names.push_back(object.name);
    }
    return names;
}

}  // namespace

Events Reference::tick() {
    advance_cameras();
    std::set<Object*> roots;
    for (auto& [id, object] : objects_) {
        if (object.parent == nullptr) roots.insert(roots.end(), &object);
    }
    Events events = report(roots, std::nullopt, Occasion::tick);
    count_down_terms();
    last_parents_.clear();
    for (auto& [id, identity] : identities_) identity.arriving = identity.marked = false;

    ++last_tick_.ticks;
    last_tick_.entered = last_tick_.exited = last_tick_.updates = 0;
    for (const Delta& delta : events.deltas) {
        last_tick_.entered += delta.entered.size();
        last_tick_.exited += delta.exited.size();
        last_tick_.updates += delta.updates.size();
    }
    return events;
}

Events Reference::evaluate(const std::vector<IdentityId>& ids, std::optional<PlayerId> player) {
    refuse({fault(ids), fault(player)});
    return report(with_needed_trees(roots_of(ids)), player, Occasion::evaluation);
}

std::set<Object*> Reference::roots_of(const std::vector<IdentityId>& ids) const {
    std::set<Object*> roots;
    for (const IdentityId id : ids) roots.insert(identity(id).object->ancestry().back());
    return roots;
}

Events Reference::report(const std::set<Object*>& roots, std::optional<PlayerId> only, Occasion occasion) {
    std::vector<Object*> objects;
    for (Object* root : roots) std::ranges::copy(root->tree(), std::back_inserter(objects));
    const std::vector<Subject> to_decide = with_links(subjects(objects));
    const Sights sights = all_sights();

    Events events;
    for (Player* watched : watched_players()) {
        Player& player = *watched;
        if (only && player.id != *only) continue;
        const Viewer looking = viewer(player, sights);
        std::vector<Verdict> seen = decide(looking, to_decide, occasion);
        for (const Verdict& verdict : seen) tally_.note(looking, verdict);
        tally_.note_effects(looking, seen);
        std::erase_if(seen, [](const Verdict& verdict) { return !reveals(verdict.reason); });
        if (occasion == Occasion::tick) player.held_back = hold_back(looking, seen);

        View now = outside(player.view, roots);
        for (const Verdict& verdict : seen) now[verdict.identity().id] = sighting(looking, verdict, occasion);
        for (auto& [id, one] : now)
            one.copy = player.view.contains(id) ? player.view.at(id).copy : Copy{last_tick_.ticks};
        Delta delta = tell(player, std::move(now));
        if (occasion == Occasion::tick && uses_updates_) choose_updates(player, delta);
        tally_.note_effects(delta);
        if (delta.exited.size() + delta.entered.size() + delta.tiers.size() + delta.reparented.size() +
                delta.updates.size() >
            0)
            events.deltas.push_back(std::move(delta));
    }
    if (report_options_.waking) note_waking(events);
    return events;
}

View Reference::outside(View view, const std::set<Object*>& roots) const {
    std::erase_if(view, [&](auto& seen) { return roots.contains(identity(seen.first).object->ancestry().back()); });
    return view;
}

std::vector<const Identity*> Reference::in_entering_order(const View& view, auto wanted) const {
    std::vector<const Identity*> found;
    for (const auto& [id, sighting] : view) {
        if (wanted(id)) found.push_back(&identity(id));
    }
    return as_they_enter(std::move(found));
}

Delta Reference::tell(Player& player, View now) {
    const View& before = player.view;
    const auto left = [&](IdentityId id) { return !now.contains(id); };
    const auto came = [&](IdentityId id) { return !before.contains(id); };
    const auto has_new_tier = [&](IdentityId id) {
        if (!came(id)) return before.at(id).tier != now.at(id).tier;
        const RuleSet* rules = rules_for(identity(id));
        return rules != nullptr && !rules->tiers.empty();
    };

    Delta delta{.player = player.id, .despawned = player.despawned.size()};
    std::vector<Exit> exits = player.despawned;
    const std::vector<const Identity*> out_of_sight = in_entering_order(before, left);
    for (const Identity* one : out_of_sight | std::views::reverse) exits.push_back({one->id, one->object->life});
    for (const Exit& exit : exits) delta.exited.push_back(exit.id);
    for (const Identity* one : in_entering_order(now, came)) delta.entered.push_back(one->id);
    for (const Identity* one : in_entering_order(now, has_new_tier))
        delta.tiers.push_back({one->id, now.at(one->id).tier});
    if (report_options_.objects) name_objects(delta, exits, before, now);
    if (report_options_.parents) name_parents(delta, player, exits, now);

    player.despawned.clear();
    for (const IdentityId id : delta.entered) player.held_back.erase(id);
    player.view = std::move(now);
    return delta;
}

void Reference::name_objects(Delta& delta, const std::vector<Exit>& exits, const View& before, const View& now) const {
    std::set<Life> had, has;
    for (const auto& [id, sighting] : before) had.insert(identity(id).object->life);
    for (const auto& [id, sighting] : now) has.insert(identity(id).object->life);
    std::vector<Life> entering, leaving;
    for (const IdentityId id : delta.entered) entering.push_back(identity(id).object->life);
    for (const Exit& exit : exits) leaving.push_back(exit.object);
    had.insert(leaving.begin(), leaving.end());

    delta.appeared = names_not_in(had, entering);
    delta.vanished = names_not_in(has, leaving | std::views::reverse);
    std::ranges::reverse(delta.vanished);
}

void Reference::set_report_options(const ReportOptions& options) {
    Events unreported;
    if (!report_options_.waking) note_waking(unreported);
    if (options.parents && !report_options_.parents) {
        last_parents_.clear();
        for (Player* told : watched_players()) told->parents = real_parents(told->view, told->despawned);
    }
    report_options_ = options;
}

void Reference::note_waking(Events& events) {
    std::set<IdentityId> observed;
    for (const auto& [id, player] : players_) {
        for (const auto& [seen, sighting] : player.view) observed.insert(seen);
    }
    for (auto& [id, identity] : identities_) {
        if (identity.awake == observed.contains(id)) continue;
        identity.awake = !identity.awake;
        (identity.awake ? events.woke : events.slept).push_back(id);
    }
}

}  // namespace purview::reference
