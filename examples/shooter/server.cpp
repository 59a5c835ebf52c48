#include "server.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace shooter {
namespace {

using namespace purview;

constexpr int item_layer = 1, car_layer = 2;
constexpr SpaceId field{0}, hub{1};
constexpr float arms_reach = 15;

// A scope shows soldiers, and not parked cars or loot. A chest opens only for the one who stands at it.
constexpr DistanceRule nearby{.distance = 40, .dead_zone = 5};
constexpr ConeRule scoped{.distance = 300, .own_anchors = true, .half_angle = 5, .angle_dead_zone = 2};
constexpr DistanceRule at_chest{.distance = 3, .dead_zone = 1, .own_anchors = true};

// Soldiers come into view before cars, and cars before loot. What is near is updated more often.
constexpr Traffic of_soldier{.weight = 8, .update_bytes = 24, .spawn_bytes = 60};
constexpr Traffic of_car{.weight = 4, .update_bytes = 32, .spawn_bytes = 60, .rank = 1};
constexpr Traffic of_loot{.update_bytes = 12, .spawn_bytes = 20, .rank = 2};

RuleSet paced(std::vector<Rule> rules) {
    return {.rules = std::move(rules), .tiers = {{15, 2}, {40, 5}}, .pace = {{1, 4}, {2, 2}, {4, 1}}};
}

}  // namespace

Server::Server()
    : in_field_{engine_.add_rule_set(paced({SameGroupRule{}, nearby, scoped})).value()},
      in_hub_{engine_.add_rule_set({.rules = {SameSpaceRule{}}, .cap = Cap{.count = 12, .dead_zone = 5}}).value()},
      hidden_{engine_.add_rule_set({.rules = {NeverRule{}}}).value()},
      by_hand_{engine_.add_rule_set({.rules = {at_chest}}).value()} {
    engine_.set_default_rule_set(engine_.add_rule_set(paced({nearby})).value()).check();
    engine_.set_report_options({.objects = true, .parents = true}).check();
}

// The map

void Server::add_car(Vec3 position) {
    const IdentityId body = new_id();
    cars_[body] = {.motor = new_id(), .turret = new_id(), .position = position};
    spawn_car(body);
}

void Server::spawn_car(IdentityId body) {
    const Car& car = cars_.at(body);
    engine_.spawn(body, {.position = car.position, .layer = car_layer, .traffic = of_car}).check();
    engine_.spawn_component(car.motor, body).check();
    engine_.spawn(car.turret, {.parent = body}).check();
}

void Server::add_item(Vec3 position) {
    engine_.spawn(new_id(), {.position = position, .layer = item_layer, .anchor = false, .traffic = of_loot}).check();
}

void Server::add_chest(Vec3 position) {
    const IdentityId chest = new_id(), loot = new_id();
    engine_.spawn(chest, {.position = position, .traffic = of_loot}).check();
    engine_.spawn(loot, {.parent = chest, .rule_set = by_hand_}).check();
    loot_[loot] = position;
}

void Server::add_tower(Vec3 position, GroupId squad) {
    const IdentityId tower = new_id();
    engine_.spawn(tower, {.position = position}).check();
    engine_.join_group(squad, tower, {.gives_sight = true}).check();
}

// Sessions

void Server::join(PlayerId player, GroupId squad, Vec3 position) {
    engine_.add_player(player).check();
    engine_.set_bandwidth(player, bandwidth).check();
    engine_.join_group(squad, player).check();
    engine_.share_vision(squad, true).check();
    soldiers_[player] = {new_id(), new_id(), new_id(), new_id(), position};
    spawn_soldier(player, squad);
}

void Server::spawn_soldier(PlayerId player, GroupId squad) {
    const Soldier& soldier = soldiers_.at(player);
    engine_
        .spawn(soldier.body,
               {.position = soldier.position, .owner = player, .rule_set = in_field_, .traffic = of_soldier})
        .check();
    engine_.spawn_component(soldier.health, soldier.body, {.owner = player}).check();
    engine_.spawn(soldier.rifle, {.parent = soldier.body, .owner = player}).check();
    engine_.spawn(soldier.bag, {.parent = soldier.body, .owner = player, .rule_set = hidden_}).check();
    engine_.join_group(squad, soldier.body).check();
    keepers_[soldier.bag] = player;
}

void Server::connection_lost(PlayerId player) { engine_.set_paused(player, true).check(); }

void Server::connection_back(PlayerId player) {
    engine_.set_budget(player, 20).check();
    engine_.set_paused(player, false).check();
}

// What players do

void Server::move(PlayerId player, Vec3 step) {
    Soldier& soldier = soldiers_.at(player);
    Vec3& position = soldier.car ? cars_.at(*soldier.car).position : soldier.position;
    position = {position.x + step.x, position.y + step.y, position.z + step.z};
    engine_.set_position(soldier.car.value_or(soldier.body), position).check();
    mark(soldier.car.value_or(soldier.body));
}

/// What is nearest to the crosshair gets the focus.
void Server::aim(PlayerId player, std::optional<Vec3> direction) {
    Soldier& soldier = soldiers_.at(player);
    engine_.set_facing(soldier.body, direction).check();
    if (const auto old = std::exchange(soldier.target, std::nullopt)) engine_.set_focus(player, *old, 1).check();
    if (!direction || soldier.is_in_hub) return;
    const Vec3 at = position_of(soldier), crosshair{at.x + (8 * direction->x), 0, at.z + (8 * direction->z)};
    soldier.target = engine_.nearest(crosshair, 1).value().front();
    engine_.set_focus(player, *soldier.target, 8).check();
}

/// A passenger is hidden with its car, so whoever sees the passenger needs the car, however far away.
void Server::board_or_get_out(PlayerId player) {
    Soldier& soldier = soldiers_.at(player);
    if (soldier.car) {
        get_out(soldier);
    } else if (const std::vector<IdentityId> cars = within_reach(soldier, car_layer); !cars.empty()) {
        const IdentityId body = cars.front();
        const ParentOptions seat{.follows_parent = true, .survives_parent = true, .reveals_ancestors = true};
        engine_.set_parent(soldier.body, body, seat).check();
        for (const IdentityId part : {body, cars_.at(body).motor, cars_.at(body).turret})
            engine_.link(soldier.body, part).check();
        soldier.car = body;
    }
}

void Server::get_out(Soldier& soldier) {
    soldier.position = position_of(soldier);
    soldier.car.reset();
    engine_.set_parent(soldier.body, std::nullopt).check();
    mark(soldier.body);
    const std::vector<IdentityId> parts = engine_.links_of(soldier.body).value();
    for (const IdentityId part : parts) engine_.unlink(soldier.body, part).check();
}

void Server::pick_up_or_drop(PlayerId player) {
    if (drop_all(player)) return;
    const Soldier& soldier = soldiers_.at(player);
    for (const IdentityId item : within_reach(soldier, item_layer)) {
        if (!keepers_.emplace(item, player).second) continue;
        engine_.set_parent(item, soldier.bag, {.follows_parent = true}).check();
        engine_.set_owner(item, player).check();
    }
}

/// Returns whether the bag held anything.
bool Server::drop_all(PlayerId player) {
    const std::vector<IdentityId> items = engine_.children_of(soldiers_.at(player).bag).value();
    for (const IdentityId item : items) {
        engine_.set_parent(item, std::nullopt).check();
        engine_.set_owner(item, std::nullopt).check();
        keepers_.erase(item);
        mark(item);
    }
    return !items.empty();
}

void Server::enter_or_leave_hub(PlayerId player) {
    Soldier& soldier = soldiers_.at(player);
    if (soldier.car) get_out(soldier);
    soldier.is_in_hub = !soldier.is_in_hub;
    engine_.set_space(soldier.body, soldier.is_in_hub ? hub : field).check();
    engine_.set_rule_set(soldier.body, soldier.is_in_hub ? in_hub_ : in_field_).check();
}

void Server::wreck_car_of(PlayerId player) {
    const std::optional<IdentityId> car = soldiers_.at(player).car;
    if (!car) return;
    engine_.despawn(*car).check();
    for (auto& [owner, soldier] : soldiers_) {
        if (soldier.car != car) continue;
        soldier.position = position_of(soldier);
        soldier.car.reset();
        mark(soldier.body);
    }
    spawn_car(*car);
}

void Server::kill(PlayerId player, Vec3 respawn_at) {
    Soldier& soldier = soldiers_.at(player);
    drop_all(player);
    engine_.despawn(soldier.body).check();
    soldier = {soldier.body, soldier.health, soldier.rifle, soldier.bag, respawn_at};
    spawn_soldier(player, engine_.describe(player).value().groups.front());
}

void Server::mark(IdentityId id) { engine_.mark_changed(std::array{id}).check(); }

Report Server::tick() { return engine_.tick().checked(); }

// Lookups

bool Server::may_have(PlayerId player, IdentityId id) const {
    if (const auto kept = keepers_.find(id); kept != keepers_.end()) return kept->second == player;
    const auto loot = loot_.find(id);
    if (loot == loot_.end()) return true;
    const Soldier& soldier = soldiers_.at(player);
    const Vec3 at = position_of(soldier), chest = loot->second;
    return !soldier.is_in_hub && std::hypot(at.x - chest.x, at.z - chest.z) <= at_chest.distance + at_chest.dead_zone;
}

Vec3 Server::position_of(const Soldier& soldier) const {
    return soldier.car ? cars_.at(*soldier.car).position : soldier.position;
}

std::vector<IdentityId> Server::within_reach(const Soldier& soldier, int layer) const {
    const QueryScope scope{.space = soldier.is_in_hub ? hub : field, .layer_mask = 1U << layer};
    return engine_.within_sphere(position_of(soldier), arms_reach, scope).value();
}

}  // namespace shooter
