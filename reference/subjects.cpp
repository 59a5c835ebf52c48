// What the reference gathers before it decides: each player's anchors, and all that holds for each identity.
#include "reference/reference.hpp"

namespace purview::reference {
namespace {

void add_team_anchors(Viewer& viewer, const std::map<GroupId, std::vector<Anchor>>& all, GroupId group) {
    if (!all.contains(group)) return;
    for (const Anchor& anchor : all.at(group)) viewer.anchors.emplace_back(anchor).name.player = viewer.player.id;
}

}  // namespace

Reference::Sights Reference::all_sights() const {
    Sights sights;
    auto in_frame = framed();
    for (const auto& [group, state] : cameras_) sights.shots[group] = shot_of(group, in_frame[group]);
    auto& anchors = sights.anchors;
    for (const auto& [id, player] : players_) {
        std::vector<Anchor>& own = anchors[id];
        for (const auto& [name, viewpoint] : player.viewpoints) own.push_back({viewpoint, {id, std::nullopt, name}});
    }
    for (const auto& [id, identity] : identities_) {
        const Object& object = *identity.object;
        const Viewpoint place{.position = object.position,
                              .layer = object.layer,
                              .space = object.space,
                              .lends = true,
                              .facing = object.facing};
        for (const GroupId group : identity.anchor_of)
            sights.team_anchors[group].push_back(
                {.place = place, .name = {{}, id, std::nullopt}, .object = &object, .is_teams = true});
        if (gives_sight(identity))
            anchors.at(*identity.owner).push_back({place, {*identity.owner, id, std::nullopt}, &object});
    }
    return sights;
}

Viewer Reference::viewer(const Player& player, const Sights& sights) const {
    Viewer made{.player = player, .occluders = &occluders_};
    std::set<PlayerId> sources{player.id};
    for (const auto& [group, options] : player.groups) {
        if (sights.shots.contains(group)) made.shots.push_back(sights.shots.at(group));
        if (!sharing_vision_.contains(group)) continue;
        add_team_anchors(made, sights.team_anchors, group);
        for (const auto& [id, member] : players_) {
            if (member.groups.contains(group) && member.groups.at(group).lends) sources.insert(id);
        }
    }
    for (const PlayerId id : sources) {
        for (Anchor anchor : sights.anchors.at(id)) {
            anchor.is_own = id == player.id;
            if (anchor.is_own) anchor.range_scale = player.range_scale;
            if (anchor.is_own || anchor.place.lends) made.anchors.push_back(anchor);
        }
    }
    return made;
}

std::vector<Subject> Reference::subjects(const std::vector<Object*>& objects) const {
    std::vector<Subject> made;
    // Where in `made` those are that may turn out to wear something.
    std::map<const Identity*, std::size_t> places;
    for (const Object* object : objects) {
        if (object->identities.size() > 1 || !object->children.empty()) places[&object->first()] = made.size();
        for (const Identity* identity : object->identities) {
            Subject subject{.identity = identity,
                            .rule_set = rules_for(*identity),
                            .groups = &identity->groups,
                            .stand_ins = stand_ins_for(*identity),
                            .body = identity->id};
            if (const Identity* wearer = wearer_of(*identity)) {
                subject.range_scale = made[places.at(wearer)].range_scale;
                if (!identity->is_first() || object->follows()) subject.body = made[places.at(wearer)].body;
                if (!identity->has_joined) subject.groups = made[places.at(wearer)].groups;
            }
            if (identity->range_scale) subject.range_scale = *identity->range_scale;
            gather_entries(subject);
            made.push_back(std::move(subject));
        }
    }
    return made;
}

Subject Reference::subject_of(const Identity& identity) const {
    std::vector<Object*> chain = identity.object->ancestry();
    std::ranges::reverse(chain);
    const std::vector<Subject> all = subjects(chain);
    return *std::ranges::find(all, &identity, &Subject::identity);
}

}  // namespace purview::reference
