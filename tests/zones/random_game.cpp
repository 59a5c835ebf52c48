#include "tests/zones/random_game.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "bench/zones/zoned_scene.hpp"

namespace purview::test {
namespace {

constexpr RuleSetId lingering{2}, cone{3}, owner_only{4}, for_group{5};
constexpr GroupId guild{1};
constexpr float tile_side = 40, half_world = 120;
constexpr std::uint64_t player_count = 16, beacon_count = 3;

/// Avatars have their players' ids, from 1, and then come the beacons, which all nodes mirror.
class ZoneAuthor {
public:
    ZoneAuthor(std::uint32_t seed, ZoneStyle style)
        : random_{seed}, is_global_{style != ZoneStyle::nearby}, has_teams_{style == ZoneStyle::teams} {
        add_zone_rules(engine_);
    }

    void begin() {
        for (std::uint64_t id = 1; id <= player_count; ++id) {
            at_ = anywhere();
            join({id}, *at_);
        }
        for (std::uint64_t nth = 0; nth < beacon_count && is_global_; ++nth) {
            at_ = anywhere();
            call(command::Spawn{{player_count + 1 + nth}, {.position = *at_, .rule_set = for_group}}, true);
        }
        for (int count = 0; count < 70; ++count) spawn_anywhere();
    }

    void play() {
        std::map<IdentityId, Vec3> roots;
        for (const IdentityId id : engine_.identities().value()) {
            if (const IdentityInfo info = engine_.describe(id).value(); info.object == id && !info.parent)
                roots[id] = info.position;
        }
        std::set<IdentityId> settled;
        for (const auto& [root, position] : roots) settled.insert(root);
        at_.reset();
        for (const auto& [root, position] : roots) {
            by_ = root;
            if (root.value % 5 != 0) walk(root, position);
            if (below(4) == 0) call(command::MarkChanged{tree_of(root)});
        }
        for (int count = 0; count < 8; ++count) {
            by_ = std::next(roots.begin(), static_cast<std::ptrdiff_t>(below(roots.size())))->first;
            if (settled.erase(*by_) != 0) act(*by_, roots, settled);
        }
        if (below(3) == 0) spawn_anywhere();
    }

    /// Comes first in a tick, while each avatar is where its player is served.
    void change_teams() {
        at_.reset();
        for (int count = 0; count < 3 && has_teams_; ++count) {
            const PlayerId player = anyone();
            const GroupId team{2 + below(3)};
            by_ = IdentityId{player.value};
            switch (below(8)) {
                case 0: call(command::PlayerLeaveGroup{team, player}); break;
                case 1: call(command::RemoveViewpoint{player, {1}}); break;
                case 2:
                    call(command::SetViewpoint{player, {1}, {.position = anywhere(), .lends = below(4) != 0}});
                    break;
                case 3:
                    by_.reset();
                    call(command::ShareVision{team, below(5) != 0});
                    break;
                default: call(command::PlayerJoinGroup{team, player, {.lends = below(4) != 0}});
            }
        }
    }

    ZoneTick finish_tick() {
        for (const PlayerDelta& delta : engine_.tick().checked())
            tick_.expected.push_back(bench::comparable_text(delta));
        return std::exchange(tick_, {});
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    float around(float reach) { return reach * ((static_cast<float>(below(2'001)) / 1'000) - 1); }
    PlayerId anyone() { return {1 + below(player_count)}; }
    IdentityId fresh() { return {next_id_++}; }
    static bool is_beacon(IdentityId id) { return id.value > player_count && id.value <= player_count + beacon_count; }

    /// Often on a border or at a corner.
    Vec3 anywhere() {
        const auto along = [&] {
            const float at = around(half_world);
            return below(2) == 0 ? at : (tile_side * std::round(at / tile_side)) + around(4);
        };
        return {along(), around(2), along()};
    }

    void call(Command command, bool is_everywhere = false) {
        engine_.apply(command).status.check();
        tick_.calls.push_back({std::move(command), by_, at_, is_everywhere});
    }

    std::vector<IdentityId> tree_of(IdentityId root) const {
        std::vector<IdentityId> objects{root}, all;
        for (std::size_t next = 0; next < objects.size(); ++next) {
            for (const IdentityId child : engine_.children_of(objects[next]).value()) objects.push_back(child);
            for (const IdentityId id : engine_.components_of(objects[next]).value()) all.push_back(id);
        }
        return all;
    }

    void join(PlayerId player, Vec3 position) {
        call(command::AddPlayer{player});
        const Prefab avatar{.nodes = {{}, {.rule_set = owner_only}, {.is_child = true}, {.on = 3}}};
        call(command::SpawnPrefab{
            avatar, {{player.value}, fresh(), fresh(), fresh(), fresh()}, {.position = position, .owner = player}});
        if (below(2) == 0) call(command::PlayerJoinGroup{guild, player});
        if (below(4) == 0) call(command::SetBudget{player, 2});
        call(command::SetBandwidth{player, {.bytes = static_cast<std::uint32_t>(2 + below(20))}});
    }

    void spawn(IdentityId id, Vec3 position) {
        SpawnOptions options{.position = position};
        if (below(2) == 0) options.rule_set = below(3) == 0 ? cone : lingering;
        if (below(5) == 0) options.blacklist = {anyone()};
        call(command::Spawn{id, options});
        if (below(3) == 0) call(command::SpawnComponent{fresh(), id});
    }

    void spawn_anywhere() {
        by_.reset();
        at_ = anywhere();
        spawn(fresh(), *at_);
    }

    void place(IdentityId root, Vec3 at) {
        command::SetPositions batch{{root}, {at}};
        for (const IdentityId id : tree_of(root)) {
            // Gear follows, until now and then it is given a place.
            const bool is_child = id != root && engine_.describe(id).value().object == id;
            if (is_child && below(100) == 0) is_placed_.insert(id);
            if (!is_child || !is_placed_.contains(id)) continue;
            batch.objects.push_back(id);
            batch.positions.push_back({at.x + around(2), at.y, at.z + around(2)});
        }
        call(std::move(batch));
    }

    /// It paces, drifts and now and then jumps.
    void walk(IdentityId root, Vec3 at) {
        Vec3& way = ways_[root];
        if (way == Vec3{} || below(12) == 0) way = {around(2), 0, around(2)};
        if (root.value % 3 == 0 && below(5) == 0) way = {-way.x, 0, -way.z};
        if (is_global_ && below(60) == 0) return place(root, anywhere());
        place(root, {std::clamp(at.x + way.x, -130.0F, 130.0F), at.y, std::clamp(at.z + way.z, -130.0F, 130.0F)});
        if (root.value <= player_count && way != Vec3{}) call(command::SetFacing{root, way});
    }

    /// Two roots well inside one tile are on one node.
    void board(IdentityId rider, const std::map<IdentityId, Vec3>& roots, std::set<IdentityId>& settled) {
        const auto cell = [](float at, float shift) { return std::floor((at + shift) / tile_side); };
        const auto share_tile = [&](Vec3 one, Vec3 other) {
            return cell(std::min(one.x, other.x), -4) == cell(std::max(one.x, other.x), 4) &&
                   cell(std::min(one.z, other.z), -4) == cell(std::max(one.z, other.z), 4);
        };
        const auto car = std::ranges::find_if(settled, [&](IdentityId id) {
            return id.value > player_count + beacon_count && share_tile(roots.at(rider), roots.at(id));
        });
        if (car == settled.end() || is_beacon(rider)) return;
        is_placed_.insert(rider);
        call(command::SetParent{rider, *car, {below(2) == 0, true, below(2) == 0}});
        place(*car, engine_.describe(*car).value().position);
        settled.erase(car);
    }

    void remove(IdentityId root, IdentityId part) {
        const Vec3 at = engine_.describe(root).value().position;
        if (is_beacon(root)) return;
        if (part.value <= player_count) {
            const std::optional<IdentityId> by = std::exchange(by_, std::nullopt);
            call(command::RemovePlayer{{part.value}, {.despawn_owned = true}});
            by_ = by;
            return join({part.value}, is_global_ ? anywhere() : at);
        }
        call(command::Despawn{part});
        if (part == root && below(2) == 0) spawn(root, is_global_ ? anywhere() : at);
    }

    void act(IdentityId root, const std::map<IdentityId, Vec3>& roots, std::set<IdentityId>& settled) {
        const std::vector<IdentityId> tree = tree_of(root);
        const IdentityId part = tree[below(tree.size())];
        const IdentityInfo info = engine_.describe(part).value();
        if (is_beacon(root))
            return call(command::Whitelist{root, anyone(), {.ticks = static_cast<std::uint32_t>(1 + below(20))}});
        switch (below(13)) {
            case 0: return remove(root, part);
            case 1: return call(command::Blacklist{part, anyone(), {below(2) == 0}});
            case 2: return call(command::Unblacklist{root, anyone(), {true}});
            case 3: return call(command::SpawnComponent{fresh(), part});
            case 4: return call(command::Spawn{fresh(), {.parent = root}});
            case 5: return call(command::SetIdentityRangeScale{part, below(2) == 0 ? 0.5F : 1});
            case 6: return call(command::SetRuleSet{part, below(2) == 0 ? std::optional{lingering} : std::nullopt});
            case 7:
                if (const IdentityId beacon{player_count + 1 + below(beacon_count)}; is_global_)
                    call(below(3) == 0 ? Command{command::Unlink{part, beacon}} : command::Link{part, beacon});
                return;
            case 8:
                if (info.parent_options.survives_parent) call(command::SetParent{part});
                return;
            case 9: return call(command::SetTraffic{part, {.weight = 3, .update_bytes = 2}});
            default: return board(root, roots, settled);
        }
    }

    std::mt19937 random_;
    bool is_global_, has_teams_;
    Engine engine_ = Engine::create({.threads = 1}).value();
    ZoneTick tick_;
    std::optional<IdentityId> by_;
    std::optional<Vec3> at_;
    std::map<IdentityId, Vec3> ways_;
    /// Children that do not follow by themselves.
    std::set<IdentityId> is_placed_;
    std::uint64_t next_id_ = 100;
};

}  // namespace

void add_zone_rules(Engine& engine) {
    const DistanceRule near{.distance = 20, .dead_zone = 4};
    engine.set_default_rule_set(engine.add_rule_set({.rules = {near}, .tiers = {{6, 1}, {14, 2}}}).value()).check();
    engine.add_rule_set({.rules = {near}, .linger = 3}).check();
    engine
        .add_rule_set({.rules = {ConeRule{.distance = 20, .dead_zone = 4, .half_angle = 70},
                                 SightRule{.distance = 12, .dead_zone = 4}}})
        .check();
    engine.add_rule_set({.rules = {NeverRule{}}}).check();
    engine.add_rule_set({.rules = {InGroupRule{guild}}}).check();
    // A wall across the world, near a border of tiles.
    engine.add_mesh({}, {{{2, -500, -500}, {2, -500, 500}, {2, 500, 0}}, {{0, 1, 2}}}).check();
    engine.set_occluder({}, {}).check();
    engine.set_report_options({.objects = true, .parents = true}).check();
}

ZoneGame write_zone_game(std::uint32_t seed, std::uint16_t nodes, ZoneStyle style) {
    ZoneGame game{.world = {.name = "game-" + std::to_string(seed),
                            .origin = {-half_world, -half_world},
                            .tile = tile_side,
                            .columns = 6,
                            .rows = 6,
                            .halo = style == ZoneStyle::teams ? 300.0F : 30.0F,
                            .margin = 3,
                            .nodes = nodes,
                            .max_nodes = nodes,
                            .all_are_neighbours = style != ZoneStyle::nearby,
                            .lease = std::chrono::minutes{10}},
                  .ticks = {}};
    ZoneAuthor author{seed, style};
    author.begin();
    game.ticks.push_back(author.finish_tick());
    while (game.ticks.size() < 80) {
        author.change_teams();
        author.play();
        game.ticks.push_back(author.finish_tick());
    }
    return game;
}

}  // namespace purview::test
