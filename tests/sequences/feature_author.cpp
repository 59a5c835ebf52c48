#include "tests/sequences/feature_author.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace purview::test {

const std::vector<FeatureAuthor::Entry> FeatureAuthor::repertoire{
    {Feature::pausing, &FeatureAuthor::pause, 3},
    {Feature::hand_off, &FeatureAuthor::hand_off, 2},
    {Feature::following, &FeatureAuthor::tie_to_parent, 3},
    {Feature::surviving, &FeatureAuthor::tie_to_parent, 3},
    {Feature::riding, &FeatureAuthor::tie_to_parent, 3},
    {Feature::tree_lists, &FeatureAuthor::edit_list, 3},
    {Feature::timed_reveals, &FeatureAuthor::edit_list, 5},
    {Feature::wide_evaluate, &FeatureAuthor::evaluate_many, 3},
    {Feature::wide_evaluate, &FeatureAuthor::evaluate_player, 3},
    {Feature::spaces, &FeatureAuthor::set_space, 6},
    {Feature::groups, &FeatureAuthor::group_player, 4},
    {Feature::groups, &FeatureAuthor::group_identity, 5},
    {Feature::shared_vision, &FeatureAuthor::group_player, 4},
    {Feature::shared_vision, &FeatureAuthor::share_vision, 2},
    {Feature::viewpoints, &FeatureAuthor::set_viewpoint, 5},
    {Feature::viewpoints, &FeatureAuthor::remove_viewpoint, 2},
    {Feature::range_scales, &FeatureAuthor::scale_player, 2},
    {Feature::range_scales, &FeatureAuthor::scale_identity, 4},
    {Feature::budgets, &FeatureAuthor::set_budget, 2},
    {Feature::whole_objects, &FeatureAuthor::set_report_options, 1},
    {Feature::waking, &FeatureAuthor::set_report_options, 1},
    {Feature::volumes, &FeatureAuthor::set_volumes, 5},
    {Feature::volumes, &FeatureAuthor::move_possession, 3},
    {Feature::reach, &FeatureAuthor::set_reach, 4},
    {Feature::reach, &FeatureAuthor::set_surface, 4},
    {Feature::reach, &FeatureAuthor::move_possession, 2},
    {Feature::cameras, &FeatureAuthor::set_camera, 2},
    {Feature::cameras, &FeatureAuthor::group_player, 4},
    {Feature::cameras, &FeatureAuthor::move_possession, 3},
    {Feature::custom_rules, &FeatureAuthor::new_day, 1},
    {Feature::cones, &FeatureAuthor::set_facing, 6},
    {Feature::cones, &FeatureAuthor::set_facings, 2},
    {Feature::links, &FeatureAuthor::link, 6},
    {Feature::links, &FeatureAuthor::unlink, 4},
    {Feature::team_anchors, &FeatureAuthor::group_identity, 5},
    {Feature::team_anchors, &FeatureAuthor::group_player, 2},
    {Feature::team_anchors, &FeatureAuthor::share_vision, 1},
    {Feature::parents, &FeatureAuthor::set_report_options, 1},
    {Feature::parents, &FeatureAuthor::tie_to_parent, 3},
    {Feature::rule_set_removal, &FeatureAuthor::add_rule_set, 2},
    {Feature::rule_set_removal, &FeatureAuthor::remove_rule_set, 3},
    {Feature::updates, &FeatureAuthor::set_traffic, 3},
    {Feature::updates, &FeatureAuthor::set_bandwidth, 2},
    {Feature::updates, &FeatureAuthor::set_focus, 3},
    {Feature::updates, &FeatureAuthor::mark_changed, 14},
    {Feature::updates, &FeatureAuthor::resend, 4},
    {Feature::occluders, &FeatureAuthor::change_mesh, 1},
    {Feature::occluders, &FeatureAuthor::change_occluder, 9},
    {Feature::occluders, &FeatureAuthor::ask_is_clear, 2},
    {Feature::occluders, &FeatureAuthor::move_possession, 3},
    {Feature::raycasts, &FeatureAuthor::rebuild, 4},
    {Feature::raycasts, &FeatureAuthor::new_day, 1},
};

FeatureAuthor::FeatureAuthor(Script& script, Picker& pick) : script_{script}, world_{script.reference()}, pick_{pick} {
    for (const Entry& entry : repertoire) {
        if (pick.uses(entry.feature)) changes_.insert(changes_.end(), entry.weight, entry.change);
    }
}

void FeatureAuthor::populate() {
    if (!pick_.uses_features()) return;
    set_report_options();
    const bool has_teams = pick_.uses(Feature::shared_vision) || pick_.uses(Feature::team_anchors);
    for (int count = 0; count < 3 && has_teams; ++count) share_vision();
    for (int count = 0; count < 4 && pick_.uses(Feature::cameras); ++count) set_camera();
    for (const PlayerId player : world_.players()) {
        if (pick_.chance(Feature::cameras, 0.9)) join(player);
        if (pick_.chance(Feature::groups, 0.6)) join(player);
        if (has_teams && pick_.chance(0.9)) join(player);
        if (pick_.chance(Feature::budgets, 0.8)) limit(player);
        if (pick_.chance(Feature::updates, 0.8)) throttle(player);
        if (pick_.chance(Feature::viewpoints, 0.4)) look_around(player);
    }
    populate_identities();
    if (pick_.uses(Feature::occluders)) build_level();
}

void FeatureAuthor::populate_identities() {
    // Thousands of towers or links would make the reference slow.
    const double few = std::min(0.15, 60 / static_cast<double>(world_.stats().identities + 1));
    for (const IdentityId id : world_.identities()) {
        if (pick_.chance(Feature::groups, 0.3)) enrol(id);
        if (pick_.chance(Feature::range_scales, 0.1)) scale(id);
        if (pick_.chance(Feature::updates, 0.3)) weigh(id);
        if (pick_.chance(Feature::team_anchors, few)) enrol(id);
        if (pick_.chance(Feature::links, 2 * few)) link_from(id);
    }
}

bool FeatureAuthor::regret() {
    if (!pick_.chance(0.15)) return false;
    if (pick_.chance(Feature::wide_evaluate, 0.5)) {
        evaluate_player();
    } else {
        script_.add(command::Evaluate{{pick_.subject()}, pick_.maybe(0.2, pick_.player())});
    }
    return true;
}

void FeatureAuthor::pause() {
    const PlayerId player = pick_.player();
    script_.add(command::SetPaused{player, pick_.chance(0.4)});
    if (pick_.chance(0.3)) script_.add(command::SetPaused{player, false});
}

/// The player comes back as if from another server, with most of its view and its possessions.
void FeatureAuthor::hand_off() {
    const PlayerId player = pick_.player();
    if (!world_.contains(player)) return;
    AddPlayerOptions options = pick_.add_player_options();
    for (const IdentityId id : world_.visible(player)) {
        if (pick_.chance(0.8)) options.seen.push_back(id);
    }
    const std::vector<IdentityId> owned = world_.owned_by(player);
    script_.add(command::RemovePlayer{player, RemovePlayerOptions{.forget = pick_.chance(0.2)}});
    script_.add(command::AddPlayer{player, options});
    for (const IdentityId id : owned) script_.add(command::SetOwner{id, player});
}

void FeatureAuthor::tie_to_parent() {
    const IdentityId id = pick_.subject();
    if (!world_.contains(id)) return;
    const IdentityInfo before = world_.describe(id);
    const IdentityId parent = before.parent && pick_.chance(0.7) ? *before.parent : pick_.identity();
    script_.add(command::SetParent{id, parent, pick_.parent_options(true)});
    if (regret()) script_.add(command::SetParent{id, before.parent, before.parent_options});
}

void FeatureAuthor::edit_list() {
    const IdentityId id = pick_.subject();
    const PlayerId player = pick_.player();
    if (pick_.chance(Feature::tree_lists, 0.3)) {
        script_.add(command::Blacklist{id, player, ListOptions{.tree = true}});
        if (regret()) script_.add(command::Unblacklist{id, player, pick_.list_options()});
    } else {
        script_.add(command::Whitelist{id, player, pick_.whitelist_options()});
        if (regret()) script_.add(command::Unwhitelist{id, player, pick_.list_options()});
    }
}

void FeatureAuthor::evaluate_many() {
    std::vector<IdentityId> ids(pick_.one_of<std::size_t>({0, 1, 2, 5, 20}));
    for (IdentityId& id : ids) id = pick_.subject();
    if (pick_.chance(0.1)) ids = world_.identities();
    script_.add(command::Evaluate{ids, pick_.maybe(0.5, pick_.player())});
}

void FeatureAuthor::evaluate_player() { script_.add(command::EvaluatePlayer{pick_.player()}); }

void FeatureAuthor::set_space() {
    const IdentityId id = pick_.subject();
    const SpaceId before = world_.contains(id) ? world_.describe(id).space : SpaceId{};
    script_.add(command::SetSpace{id, pick_.space()});
    if (regret()) script_.add(command::SetSpace{id, before});
}

void FeatureAuthor::join(PlayerId player) {
    const GroupId group = pick_.group();
    script_.add(command::PlayerJoinGroup{group, player, JoinOptions{.lends = pick_.chance(0.8)}});
    if (regret()) script_.add(command::PlayerLeaveGroup{group, player});
}

void FeatureAuthor::group_player() {
    const PlayerId player = pick_.player();
    if (pick_.chance(0.5)) return join(player);
    const GroupId group = pick_.group();
    script_.add(command::PlayerLeaveGroup{group, player});
    if (regret()) script_.add(command::PlayerJoinGroup{group, player, JoinOptions{}});
}

void FeatureAuthor::enrol(IdentityId id) { script_.add(command::IdentityJoinGroup{pick_.group(), id, join_options()}); }

void FeatureAuthor::group_identity() {
    const IdentityId id = pick_.subject();
    const GroupId group = pick_.group();
    const auto set_member = [&](bool member) {
        script_.add(member ? as_call(command::IdentityJoinGroup{group, id, join_options()})
                           : as_call(command::IdentityLeaveGroup{group, id}));
    };
    const bool member = pick_.chance(0.55);
    set_member(member);
    if (regret()) set_member(!member);
}

void FeatureAuthor::share_vision() {
    const GroupId group = pick_.group();
    const bool before = world_.describe(group).shares_vision;
    script_.add(command::ShareVision{group, pick_.chance(0.75)});
    if (regret()) script_.add(command::ShareVision{group, before});
}

void FeatureAuthor::look_around(PlayerId player) {
    const ViewpointId id = pick_.viewpoint_id();
    script_.add(command::SetViewpoint{player, id, pick_.viewpoint()});
    if (regret()) script_.add(command::RemoveViewpoint{player, id});
}

void FeatureAuthor::set_viewpoint() { look_around(pick_.player()); }

void FeatureAuthor::remove_viewpoint() { script_.add(command::RemoveViewpoint{pick_.player(), pick_.viewpoint_id()}); }

void FeatureAuthor::scale_player() {
    const PlayerId player = pick_.player();
    const float before = world_.contains(player) ? world_.describe(player).range_scale : 1;
    script_.add(command::SetPlayerRangeScale{player, pick_.range_scale()});
    if (regret()) script_.add(command::SetPlayerRangeScale{player, before});
}

void FeatureAuthor::scale(IdentityId id) { script_.add(command::SetIdentityRangeScale{id, pick_.range_scale()}); }

void FeatureAuthor::scale_identity() {
    const IdentityId id = pick_.subject();
    const float before = world_.contains(id) ? world_.describe(id).range_scale : 1;
    scale(id);
    if (regret()) script_.add(command::SetIdentityRangeScale{id, before});
}

void FeatureAuthor::limit(PlayerId player) {
    const std::uint32_t budget = pick_.one_of({0U, 1U, 1U, 1U, 2U, 3U, 20U, ~0U});
    script_.add(command::SetBudget{player, pick_.maybe(0.85, budget)});
}

void FeatureAuthor::set_budget() { limit(pick_.player()); }

void FeatureAuthor::set_report_options() {
    script_.add(command::SetReportOptions{ReportOptions{.objects = pick_.chance(Feature::whole_objects, 0.85),
                                                        .waking = pick_.chance(Feature::waking, 0.85),
                                                        .parents = pick_.chance(Feature::parents, 0.85)}});
}

}  // namespace purview::test
