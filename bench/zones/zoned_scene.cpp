#include "bench/zones/zoned_scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <map>
#include <random>
#include <set>
#include <unordered_set>

#include "bench/scene/simulation.hpp"
#include "bench/zones/processes.hpp"
#include "formats/input_error.hpp"

namespace purview::bench {
namespace {

constexpr std::chrono::minutes patience{10};

/// How far a rule can pass from an anchor, without what shapes add.
struct Reach {
    float range = 0, shape_dead_zone = 0;
    bool is_unbounded = false;
};

// NOLINTNEXTLINE(misc-no-recursion): the scene's reader bounds the nesting
Reach reach_of(const std::vector<Rule>& rules, bool needs_all) {
    Reach all{.is_unbounded = needs_all};
    for (const Rule& rule : rules) {
        Reach one{.is_unbounded = rule.kind() != RuleKind::never};
        if (const auto* found = rule.as<DistanceRule>()) one = {found->distance + found->dead_zone};
        if (const auto* found = rule.as<ConeRule>()) one = {found->distance + found->dead_zone};
        if (const auto* found = rule.as<SightRule>()) one = {found->distance + found->dead_zone};
        if (const auto* found = rule.as<VolumeRule>()) one = {0, found->dead_zone};
        if (const auto* found = rule.as<ReachRule>()) one = {0, found->dead_zone};
        if (const auto* found = rule.as<AllOfRule>()) one = reach_of(found->rules, true);
        if (const auto* found = rule.as<AnyOfRule>()) one = reach_of(found->rules, false);
        all = {std::max(all.range, one.range), std::max(all.shape_dead_zone, one.shape_dead_zone),
               needs_all ? all.is_unbounded && one.is_unbounded : all.is_unbounded || one.is_unbounded};
    }
    return all;
}

float size_of(const ShapeInfo& shapes) {
    const auto length = [](Vec3 of) { return std::hypot(of.x, of.y, of.z); };
    float size = 0;
    const auto add = [&](Vec2 corner) { size = std::max({size, std::abs(corner.x), std::abs(corner.y)}); };
    for (const Volume& volume : shapes.volumes) {
        if (const auto* ball = std::get_if<SphereVolume>(&volume)) add({length(ball->center) + ball->radius});
        if (const auto* box = std::get_if<BoxVolume>(&volume)) add({length(box->center) + length(box->half_size)});
    }
    for (const auto& [id, network] : shapes.networks) {
        for (const Polygon& level : network.levels) std::ranges::for_each(level, add);
    }
    if (shapes.surface) std::ranges::for_each(std::array{shapes.surface->min, shapes.surface->max}, add);
    return size;
}

zones::World world_for(const Scene& scene, unsigned nodes) {
    zones::World world{.name = "run-" + std::to_string(std::random_device{}()), .columns = 24, .rows = 24, .margin = 2};
    world.nodes = world.max_nodes = static_cast<std::uint16_t>(nodes);
    world.lease = patience;
    world.player_scale = std::max(1.0F, scene.sessions.range_scale);
    float extent = 1, shapes = 0, reach = 0;
    for (const Population& population : scene.populations) {
        if (population.parent) world.margin = std::max(world.margin, 2 * population.parent->offset);
        if (population.shapes) shapes = std::max(shapes, size_of(*population.shapes));
        extent = std::max(extent, population.placement.area.extent);
        world.identity_scale = std::max(world.identity_scale, population.range_scale.value_or(1));
    }
    for (const NamedRuleSet& named : scene.rule_sets) {
        const Reach one = reach_of(named.rule_set.rules, false);
        reach = std::max(reach, one.range * world.identity_scale * world.player_scale);
        world.shape_dead_zone = std::max(world.shape_dead_zone, one.shape_dead_zone);
    }
    world.surface = shapes;
    reach = std::max(reach, 2 * (shapes + world.shape_dead_zone));
    world.origin = {-extent / 2, -extent / 2};
    world.tile = extent / static_cast<float>(world.columns);
    world.halo = std::floor(reach + (2 * world.margin)) + 1;
    return world;
}

bool changes_parents(const Population& population) { return population.parent && population.parent->reparent > 0; }

/// Empty if a halo is enough. A scene sets no bound on how far any of these is from a player's avatar.
std::string cause_to_mirror_all(const Scene& scene) {
    if (std::ranges::any_of(scene.groups, &Groups::share_vision)) return "teammates share vision from anywhere";
    if (scene.sessions.handed_off > 0 && scene.sessions.seen > 0) return "players join with a view of things anywhere";
    std::vector<Owners> anchored;
    for (const Population& population : scene.populations) {
        const std::string name = formats::in_quotes(population.name);
        if (changes_parents(population)) return name + " take new parents anywhere";
        if (population.per_player == 0 || !population.anchor) continue;
        const auto overlaps = [&](const Owners& other) {
            return other.first < population.owners.end && population.owners.first < other.end;
        };
        if (population.viewpoints || population.per_player > 1 || std::ranges::any_of(anchored, overlaps))
            return name + " give sight far from their players' avatars";
        anchored.push_back(population.owners);
    }
    return {};
}

/// What all nodes know of a scene before they play it.
struct Plan {
    bool mirrors_all = false;
    /// By tick: what has to be on one node when it begins, since a ghost cannot be a parent.
    std::map<std::uint32_t, std::set<IdentityId>> meetings{};
};

Plan plan_for(const Scene& scene) {
    Plan plan{!cause_to_mirror_all(scene).empty()};
    if (std::ranges::none_of(scene.populations, changes_parents)) return plan;
    Simulation simulation{scene};
    while (simulation.next_set_up() != nullptr) continue;
    for (std::uint32_t tick = 1; tick <= scene.ticks; ++tick) {
        const std::vector<Command>& changes = simulation.next_tick().changes;
        std::set<IdentityId>& ids = plan.meetings[tick];
        for (std::size_t nth = changes.size(); nth-- > 0;) {
            if (const auto* call = std::get_if<command::SetParent>(&changes[nth]))
                ids.insert({call->object, call->parent.value_or(call->object)});
            const auto* const spawn = std::get_if<command::Spawn>(&changes[nth]);
            if (spawn != nullptr && spawn->options.parent && ids.contains(spawn->id))
                ids.insert(*spawn->options.parent);
        }
    }
    return plan;
}

/// Makes the calls of a step that are one node's to make, or without a node all of them.
class Router {
public:
    Router(const Scene& scene, const Plan& plan, Engine& engine, zones::Node* node, zones::NodeId self, unsigned nodes)
        : scene_{scene}, plan_{plan}, engine_{engine}, node_{node}, self_{self}, nodes_{nodes} {}

    void route(const Step& step) {
        // An id comes back on the node that had it.
        had_.clear();
        for (const Command& change : step.changes) {
            const auto* spawn = std::get_if<command::Spawn>(&change);
            if (spawn != nullptr && owns(spawn->id)) had_.insert(spawn->id);
        }
        for (const Command& change : step.changes) {
            if (node_ == nullptr) engine_.apply(change).status.check();
            if (node_ != nullptr) std::visit([this](const auto& call) { this->make(call); }, change);
        }
    }

    void pick_moves(const Step& step) {
        moved_.clear();
        positions_.clear();
        for (std::size_t nth = 0; nth < step.moved.size(); ++nth) {
            if (!owns(step.moved[nth])) continue;
            moved_.push_back(step.moved[nth]);
            positions_.push_back(step.positions[nth]);
        }
    }

    void make_moves() {
        if (scene_.moves == MoveStyle::batch) return engine_.set_positions(moved_, positions_).check();
        for (std::size_t nth = 0; nth < moved_.size(); ++nth)
            engine_.set_position(moved_[nth], positions_[nth]).check();
    }

    /// Comes before that tick of the node.
    void prepare(std::uint32_t tick) {
        if (node_ == nullptr) return;
        // Players that have no avatar by now are dealt out.
        for (const PlayerId player : std::exchange(unplaced_, {})) {
            if (player.value % nodes_ != self_.value) node_->set_remote(player).check();
        }
        const auto next = plan_.meetings.find(tick + 1);
        meeting_ = next == plan_.meetings.end() ? std::set<IdentityId>{} : next->second;
        venue_ = {static_cast<std::uint16_t>(tick % nodes_)};
        for (const IdentityId id : meeting_) {
            if (owns(id)) node_->hand_over(id, venue_).check();
        }
    }

private:
    [[nodiscard]] bool owns(auto id) const { return node_ == nullptr || node_->owns(id); }

    void mark(IdentityId id, bool is_named) {
        const std::optional<RuleSetId> rules = engine_.describe(id).value().effective_rule_set;
        if (plan_.mirrors_all || is_named || !rules ||
            reach_of(scene_.rule_sets.at(rules->value - 1).rule_set.rules, false).is_unbounded)
            node_->set_everywhere(id, true).check();
    }

    void make(const command::Spawn& call) {
        const SpawnOptions& options = call.options;
        const bool is_first = spawned_.insert(call.id).second;
        const zones::NodeId first_node =
            meeting_.contains(call.id) ? venue_ : node_->holder(options.position, options.space);
        const bool is_here = options.parent ? owns(*options.parent)
                             : is_first     ? first_node == self_
                                            : had_.contains(call.id);
        const bool is_avatar = options.owner && options.anchor && unplaced_.erase(*options.owner) != 0;
        if (is_avatar && !is_here) node_->set_remote(*options.owner).check();
        if (!is_here) return;
        call.call(engine_).check();
        if (is_avatar) node_->set_avatar(*options.owner, call.id).check();
        mark(call.id, !options.whitelist.empty() ||
                          (options.owner && !is_avatar && (!options.parent || options.reveals_ancestors)));
    }

    void make(command::MarkChanged call) {
        std::erase_if(call.ids, [&](IdentityId id) { return !owns(id); });
        call.call(engine_).check();
    }

    template <class Call>
    void make(const Call& call) {
        bool is_here = true;
        if constexpr (std::is_same_v<Call, command::AddPlayer>) {
            unplaced_.insert(call.player);
        } else if constexpr (requires { IdentityId{call.object}; }) {
            is_here = owns(call.object);
        } else if constexpr (requires { IdentityId{call.id}; }) {
            is_here = owns(call.id);
        } else if constexpr (requires { PlayerId{call.player}; } && !std::is_same_v<Call, command::RemovePlayer>) {
            is_here = owns(call.player);
        }
        if (!is_here) return;
        engine_.apply(call).status.check();
        if constexpr (std::is_same_v<Call, command::Whitelist>) mark(call.id, true);
        if constexpr (std::is_same_v<Call, command::SpawnComponent>) mark(call.id, !call.options.whitelist.empty());
    }

    const Scene& scene_;
    const Plan& plan_;
    Engine& engine_;
    zones::Node* node_;
    zones::NodeId self_;
    unsigned nodes_;
    std::unordered_set<IdentityId> spawned_, had_;
    std::set<PlayerId> unplaced_;
    std::set<IdentityId> meeting_;
    zones::NodeId venue_;
    std::vector<IdentityId> moved_;
    std::vector<Vec3> positions_;
};

/// Sends its figures, and then for each tick the sum of its deltas' hashes. With no `where`, it is the one engine.
void play_part(const Scene& scene, const Plan& plan, const Config& config, const zones::NodeConfig* where,
               const Channel& parent) {
    Simulation simulation{scene};
    Engine engine = Engine::create(config).value();
    std::optional<zones::Node> node;
    if (where != nullptr) node = zones::Node::join(engine, *where).value();
    Router router{scene,
                  plan,
                  engine,
                  node ? &*node : nullptr,
                  node ? where->node : zones::NodeId{},
                  node ? where->world.nodes : 1U};
    while (const Step* step = simulation.next_set_up()) router.route(*step);
    if (node) node->wait_for_nodes(patience).check();

    std::string sums;
    zones::NodeStats first;
    double started = 0, of_game = 0;
    const auto as_the_game = [&](const auto& work) {
        const double since = thread_cpu_time();
        work();
        of_game += thread_cpu_time() - since;
    };
    for (std::uint32_t tick = 0; tick <= scene.ticks; ++tick) {
        if (tick > 0) {
            const Step* step = nullptr;
            as_the_game([&] { step = &simulation.next_tick(); });
            router.route(*step);
            as_the_game([&] { router.pick_moves(*step); });
            router.make_moves();
        }
        router.prepare(tick);
        const zones::TickResult result = node ? node->tick(patience) : zones::TickResult{engine.tick()};
        result.trouble.check();
        as_the_game([&] {
            std::size_t sum = 0;
            for (const PlayerDelta& delta : result.report.checked())
                sum += std::hash<std::string>{}(comparable_text(delta));
            sums.append(reinterpret_cast<const char*>(&sum), sizeof sum);
        });
        if (tick == 0 && node) first = node->stats();
        if (tick == 0) started = process_cpu_time() - of_game;
    }
    NodeFigures figures{node ? node->stats() : first, process_cpu_time() - of_game - started};
    figures.stats.handed_over -= first.handed_over;
    figures.stats.bytes_sent -= first.bytes_sent;
    figures.stats.bytes_received -= first.bytes_received;
    parent.send(std::string{reinterpret_cast<const char*>(&figures), sizeof figures} + sums);
    // To leave now would take ghosts from a node that is still on its last tick.
    static_cast<void>(parent.receive());
}

/// Adds the part's sums to the others'.
NodeFigures read_part(const std::string& answer, std::vector<std::size_t>& sums) {
    NodeFigures figures;
    std::memcpy(static_cast<void*>(&figures), answer.data(), sizeof figures);
    for (std::size_t tick = 0; tick < sums.size(); ++tick) {
        std::size_t sum = 0;
        std::memcpy(&sum, &answer.at(sizeof figures + (tick * sizeof sum)), sizeof sum);
        sums[tick] += sum;
    }
    return figures;
}

}  // namespace

std::string comparable_text(const PlayerDelta& delta) {
    std::string text = "player " + std::to_string(delta.player.value);
    const auto add = [&](const char* label, std::span<const IdentityId> given, bool is_ordered) {
        std::vector<IdentityId> ids{given.begin(), given.end()};
        if (!is_ordered) std::ranges::sort(ids);
        if (!ids.empty()) text += label;
        for (const IdentityId id : ids) text += ' ' + std::to_string(id.value);
    };
    add(", despawned", delta.despawned(), false);
    add(", out of sight", delta.out_of_sight(), true);
    add(", entered", delta.entered, true);
    add(", appeared", delta.appeared, true);
    add(", vanished", delta.vanished, false);
    for (const auto& [id, tier] : delta.tiers) text += ", " + std::to_string(id.value) + " at " + std::to_string(tier);
    for (const auto& [id, since] : delta.updates)
        text += ", " + std::to_string(id.value) + " since " + std::to_string(since);
    for (const auto& [id, parent] : delta.reparented)
        text += ", " + std::to_string(id.value) + " under " + (parent ? std::to_string(parent->value) : "none");
    return text;
}

ZonedOutcome play_on_zones(const Scene& scene, Config config, unsigned nodes, const std::optional<std::string>& url) {
    zones::NodeConfig where{.world = world_for(scene, nodes), .checkpoint_ticks = 0};
    std::optional<LocalServer> local;
    where.server = {.url = url ? *url : local.emplace().url(), .timeout = std::chrono::seconds{30}};
    // The nodes share this machine's cores.
    config.threads = std::max(config.threads, 1U);

    const Plan plan = plan_for(scene);
    ZonedOutcome outcome{.halo = where.world.halo, .cause_to_mirror_all = cause_to_mirror_all(scene)};
    std::vector<std::size_t> sums(scene.ticks + 1), expected(sums.size());
    const auto erase = [&](const Channel& /*parent*/) { zones::erase_world(where.server, where.world.name).check(); };
    try {
        std::deque<Process> parts;
        for (unsigned nth = 0; nth < nodes; ++nth, ++where.node.value)
            parts.emplace_back([&](const Channel& parent) { play_part(scene, plan, config, &where, parent); });
        for (const std::string& answer : answers_of(parts)) outcome.nodes.push_back(read_part(answer, sums));
    } catch (const std::exception&) {
        Process{erase}.wait_until_stopped();
        throw;
    }
    static_cast<void>(Process{erase}.receive());
    const Process one{[&](const Channel& parent) { play_part(scene, plan, config, nullptr, parent); }};
    outcome.engine_milliseconds = read_part(one.expect(), expected).milliseconds;
    for (std::size_t tick = 0; tick < sums.size(); ++tick)
        outcome.differing_ticks += sums[tick] == expected[tick] ? 0 : 1;
    return outcome;
}

}  // namespace purview::bench
