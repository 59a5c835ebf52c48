// What the reference gathers before it decides: each player's anchors, and all that holds for each identity.
#include "tests/reference/reference.hpp"

namespace purview::test {

Reference::Sights Reference::all_sights() const {
    Sights sights;
    for (const auto& [group, state] : cameras_) sights.shots[group] = shot_of(group);
    auto& anchors = sights.anchors;
    for (const auto& [id, player] : players_) {
        std::vector<Anchor>& own = anchors[id];
        for (const auto& [name, viewpoint] : player.viewpoints) own.push_back({viewpoint, {id, std::nullopt, name}});
    }
    for (const auto& [id, identity] : identities_) {
        if (!gives_sight(identity)) continue;
        const Object& object = *identity.object;
        const Viewpoint place{.position = object.position, .layer = object.layer, .space = object.space, .lends = true};
        anchors.at(*identity.owner).push_back({place, {*identity.owner, id, std::nullopt}, &object});
    }
    return sights;
}

Viewer Reference::viewer(const Player& player, const Sights& sights) const {
    Viewer made{.player = player};
    std::set<PlayerId> sources{player.id};
    for (const auto& [group, options] : player.groups) {
        if (sights.shots.contains(group)) made.shots.push_back(sights.shots.at(group));
        if (!sharing_vision_.contains(group)) continue;
        for (const auto& [id, member] : players_) {
            if (member.groups.contains(group) && member.groups.at(group).lends) sources.insert(id);
        }
    }
    for (const PlayerId id : sources) {
        for (Anchor anchor : sights.anchors.at(id)) {
            if (id == player.id) anchor.range_scale = player.range_scale;
            if (id == player.id || anchor.place.lends) made.anchors.push_back(anchor);
        }
    }
    return made;
}

std::vector<Subject> Reference::subjects(const std::vector<Object*>& objects) const {
    std::vector<Subject> made;
    for (const Object* object : objects) {
        for (const Identity* identity : object->identities) {
            made.push_back({.identity = identity,
                            .rule_set = rules_for(*identity),
                            .range_scale = range_scale_of(*identity),
                            .groups = &groups_of(*identity),
                            .stand_ins = stand_ins_for(*identity)});
            gather_entries(made.back());
        }
    }
    return made;
}

}  // namespace purview::test
