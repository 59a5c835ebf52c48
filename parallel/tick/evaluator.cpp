#include "parallel/tick/evaluator.hpp"

#include <algorithm>
#include <functional>

#include "core/sorted_edits.hpp"
#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

/// Adds the distances from an anchor within which an object of that extent can enter by a volume or a network.
Footprint with_shapes_as_ranges(Footprint footprint, const Shapes& shapes, float extent) {
    if (footprint.by_volume) footprint = footprint.either({.near = true, .enter = extent});
    for (const Plane plane : all_planes) {
        if (!footprint.by_network || shapes.greatest_outline(plane) == 0) continue;
        footprint = footprint.either({.near = true,
                                      .enter = with_slack(shapes.greatest_outline(plane) + extent),
                                      .bounds_y = plane == Plane::xy,
                                      .bounds_z = plane == Plane::xz});
    }
    return footprint;
}

/// Makes the identity count as seen, and has the next tick decide it.
void adopt(Workbench& bench, Slot slot) {
    const Hierarchy& hierarchy = bench.machine.world.hierarchy();
    const Place place = bench.machine.pages.place(slot);
    bench.hold(page_of(place)).seen |= bit_of(place);
    bench.record(slot, place, true);
    // It will not enter, which is what would have its children decided.
    const auto add_pending = [&](Slot next) { bench.view().pending.push_back(next); };
    add_pending(slot);
    hierarchy.for_each_child(hierarchy.head(slot),
                             [&](Slot child) { hierarchy.for_each_component(child, add_pending); });
}

}  // namespace

Evaluator::Evaluator(Machine& machine, Reporter& reporter)
    : machine_{machine},
      reporter_{reporter},
      anchors_{machine},
      roots_{&machine.pool},
      identities_{&machine.pool},
      pages_{&machine.pool},
      players_{&machine.pool},
      interests_{&machine.pool},
      with_strangers_{&machine.pool} {}

Desk& Evaluator::begin(Arena& ids) {
    reporter_.prepare();
    reporter_.begin(ids, 1);
    return reporter_.desk(0);
}

void Evaluator::finish(Desk& desk) {
    reporter_.flush(desk);
    Stats unreported;
    reporter_.finish(unreported);
    machine_.scratch.reset();
}

/// For `players_`, settles what `nominate(bench)` nominates.
template <class Nominate>
Report Evaluator::report(Nominate nominate) {
    const World& world = machine_.world;
    std::erase_if(players_, [&](PlayerSlot player) {
        return !machine_.audience.is_present(player) || world.settings(player).paused;
    });
    sort_unique(players_, [&](PlayerSlot player) { return world.player_ids()[player]; });
    Arena& output = output_->arena;
    output.reset();
    Desk& desk = begin(output);
    const std::span<PlayerDelta> deltas = output.array<PlayerDelta>(players_.size());
    std::size_t count = 0;
    Workbench& bench = desk.bench;
    for (const PlayerSlot player : players_) {
        machine_.teams.refresh_for(player);
        machine_.cameras.refresh_for(player);
        machine_.audience.refresh_anchors(player);
        bench.open(player);
        take_despawned(bench);
        nominate(bench);
        identities_.clear();
        for (const Nominee& nominee : bench.nominees) identities_.push_back(nominee.slot);
        settle(bench, Occasion::evaluation);
        if (machine_.rulebook.has_had_tiers()) update_tiers(bench, identities_);
        if (!bench.view().pending.empty()) machine_.audience.wake_by_name(player, Wake::pending);
        if (reporter_.close(desk)) reporter_.deliver(desk, &deltas[count++]);
    }
    finish(desk);
    return reporter_.report(deltas.first(count), output);
}

Report Evaluator::evaluate(std::span<const Slot> identities, PlayerSlot player) {
    const Hierarchy& hierarchy = machine_.world.hierarchy();
    roots_.clear();
    for (const Slot slot : identities) roots_.push_back(hierarchy.root(slot));
    sort_unique(roots_);

    interests_.clear();
    for (const Slot root : roots_) {
        players_.assign(player == none ? 0 : 1, player);
        if (player == none) find_players_for(root);
        for (const PlayerSlot interested : players_) interests_.emplace_back(interested, root);
    }
    sort_unique(interests_);
    players_.assign(player == none ? 0 : 1, player);
    if (player == none) find_players_owed_despawns();
    for (const Interest& interest : interests_) players_.push_back(interest.first);

    return report([&](Workbench& bench) {
        for (const Interest& interest : std::ranges::equal_range(interests_, bench.player(), {}, &Interest::first)) {
            hierarchy.for_each_identity(interest.second, [&](Slot slot) { bench.nominate(slot); });
        }
    });
}

// What the index would offer, and all that it may have lost track of since the last tick.
Report Evaluator::evaluate_player(PlayerSlot player) {
    players_.assign(1, player);
    return report([&](Workbench& bench) {
        const Pages& pages = machine_.pages;
        nominate_covered(bench);
        nominate_fellows(bench);
        for (const Slot slot : machine_.world.ties().sources(player)) bench.nominate(slot);
        for (const Slot slot : bench.view().pending) {
            if (machine_.world.identity(slot).alive()) bench.nominate(slot);
        }
        bench.view().for_each_seen(pages, [&](Slot slot) { bench.nominate(slot); });
        for (const PageId page : pages.list(Change::leaving, machine_.scratch))
            bench.nominate(page, pages[page].leaving & pages[page].occupied);
    });
}

void Evaluator::catch_up_with_tick() {
    if (std::exchange(tick_, machine_.ticks) == machine_.ticks) return;
    despawns_delivered_ = 0;
    with_strangers_.clear();
}

void Evaluator::find_players_owed_despawns() {
    catch_up_with_tick();
    const std::span<const Slot> despawned = machine_.world.despawned();
    add_holders(despawned.subspan(std::exchange(despawns_delivered_, despawned.size())));
    players_.insert(players_.end(), with_strangers_.begin(), with_strangers_.end());
    with_strangers_.clear();
}

// Something can exit only for a holder of its page, and enter only for one who sees the root or comes to.
void Evaluator::find_players_for(Slot root) {
    const World& world = machine_.world;
    identities_.clear();
    world.hierarchy().for_each_identity(root, [&](Slot slot) { identities_.push_back(slot); });
    add_holders(identities_);

    Footprint footprint;
    world.hierarchy().for_each_component(root, [&](Slot slot) {
        const Footprint& own = machine_.rulebook[world.identity(slot).rule_set].footprint();
        footprint = footprint.either(own.scaled(world.traits(slot).range_scale));
        for (const Tie& tie : world.ties().of(slot)) players_.push_back(tie.target);
        if (!own.by_group) return;
        for (const Tie& tie : world.groups().identities.of(slot)) {
            std::ranges::copy(world.groups().players.sources(tie.target), std::back_inserter(players_));
        }
    });
    const Traits& traits = world.traits(root);
    const Vec3 position = machine_.pages.position(root);
    footprint = with_shapes_as_ranges(footprint.scaled(world.greatest_player_scale()), world.shapes(), traits.extent);
    anchors_.find_players(traits.space, position, footprint, players_);
    if (footprint.by_camera) machine_.cameras.find_players(traits.space, position, players_);
}

void Evaluator::add_holders(std::span<const Slot> identities) {
    pages_.clear();
    for (const Slot slot : identities) pages_.push_back(page_of(machine_.pages.place(slot)));
    sort_unique(pages_);
    for (const PageId page : pages_) {
        const SmallList& holders = machine_.pages.details(page).holders;
        players_.insert(players_.end(), holders.begin(), holders.end());
    }
}

// The events go the usual way, so that every index hears of them, and the delta is dropped.
template <class ChangeView>
void Evaluator::change_silently(PlayerSlot player, ChangeView change) {
    Desk& desk = begin(machine_.scratch);
    desk.bench.open(player);
    change(desk.bench);
    desk.bench.close();
    PlayerDelta dropped;
    reporter_.deliver(desk, &dropped);
    finish(desk);
}

void Evaluator::empty_view(PlayerSlot player) {
    change_silently(player, [&](Workbench& bench) {
        bench.view().for_each_seen(machine_.pages,
                                   [&](Slot slot) { bench.record(slot, machine_.pages.place(slot), false); });
        abandon(bench);
    });
}

void Evaluator::hand_off(PlayerSlot player, std::span<const IdentityId> seen) {
    catch_up_with_tick();
    with_strangers_.push_back(player);
    machine_.audience.wake_by_name(player, Wake::pending);
    change_silently(player, [&](Workbench& bench) {
        Vector<IdentityId>& strangers = bench.extras().strangers;
        for (const IdentityId id : seen) {
            const Slot slot = machine_.world.identity_ids().find(id);
            if (slot == none) {
                strangers.push_back(id);
            } else if (!bench.sees(slot)) {
                adopt(bench, slot);
            }
        }
        sort_unique(strangers);
        std::ranges::reverse(strangers);
    });
}

void Evaluator::resume_view(PlayerSlot player, const Machine& old, PlayerSlot former) {
    const View& view = old.audience.view(former);
    const auto renumbered = [&](Slot slot) {
        return machine_.world.identity_ids().find(old.world.identity_ids()[slot]);
    };
    machine_.audience.wake_by_name(player, Wake::pending);
    change_silently(player, [&](Workbench& bench) {
        view.for_each_seen(old.pages, [&](Slot slot) { adopt(bench, renumbered(slot)); });
        if (!view.extras) return;
        for (const PageTiers& tiers : view.extras->tiers) {
            for_each_lane(tiers.above_0(), [&](unsigned lane) {
                const Place place = machine_.pages.place(renumbered(old.pages[tiers.page].slot(lane)));
                bench.tiers.at(page_of(place)).set(bit_of(place), tiers.of(lane));
            });
        }
        for (const auto& [slot, ticks] : view.extras->lingering) bench.extras().lingering[renumbered(slot)] = ticks;
        for (const Slot slot : view.extras->held_back) bench.extras().held_back.push_back(renumbered(slot));
    });
}

}  // namespace purview::detail
