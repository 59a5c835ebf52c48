#include "parallel/tick/ticker.hpp"

#include <memory>

#include "parallel/machine/relocation.hpp"
#include "parallel/schedule/stopwatch.hpp"
#include "parallel/tick/holders.hpp"
#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

// Rough costs, for deciding whether a step is worth several threads.
constexpr std::size_t nanoseconds_a_page = 10;
constexpr std::size_t nanoseconds_a_changed_page = 300;
constexpr std::size_t nanoseconds_an_event = 40;
constexpr std::size_t candidates_a_nanosecond = 3;
constexpr std::size_t nanoseconds_an_empty_view = 300;
constexpr std::size_t nanoseconds_a_first_view = 10'000;

/// Adds what follows from the wake for these rules.
Wake complete(Wake wake, const Rulebook& rulebook) {
    if (wake.has(Wake::new_spaces) && rulebook.any_footprint().by_space)
        wake.reasons |= Wake::flat_pages | Wake::fellows;
    return wake;
}

Lookout lookout_of(const Workbench& bench) {
    const Vantage& own = bench.view().anchors;
    if (!own.has_one_anchor() || !bench.viewer.shared.empty()) return {};
    return {own.first().front().position, bench.range_scale()};
}

void update_view(Desk& desk, Wake wake) {
    Workbench& bench = desk.bench;
    View& view = bench.view();
    const Rulebook& rulebook = bench.machine.rulebook;
    if (wake.has(Wake::near_lanes)) follow_moves(bench, view.near);
    if (wake.has(Wake::flat_pages)) follow_moves(bench, view.flat);
    desk.lookahead.trickle();

    cover_near(bench, wake);
    if (wake.has(Wake::flat_pages)) cover_flat(bench);
    if (wake.has(Wake::pending)) take_pending(bench);
    if (wake.has(Wake::fellows) && rulebook.any_footprint().by_group) nominate_fellows(bench);
    desk.lookahead.trickle();

    if (wake.has(Wake::anything_near)) sweep(bench, view.near, wake.has(Wake::measure_all));
    if (wake.has(Wake::flat_pages)) sweep(bench, view.flat, wake.has(Wake::measure_all));
    desk.lookahead.trickle();

    const bool has_nominees = !bench.nominees.empty();
    if (has_nominees) settle(bench, Occasion::tick);
    if (bench.settings().budget) apply_budget(bench, *bench.settings().budget);
    if (rulebook.has_had_tiers()) update_tiers(bench, has_nominees || wake.has(Wake::measure_all));
    if (view.extras && !(view.pending.empty() && view.extras->held_back.empty()))
        desk.restless.push_back(bench.player());
}

}  // namespace

Ticker::Ticker(Machine& machine, Reporter& reporter)
    : machine_{machine},
      reporter_{reporter},
      output_{machine.pool},
      nanoseconds_a_player_{nanoseconds_a_first_view},
      emptied_{&machine.pool} {}

Report Ticker::tick() {
    Stopwatch stopwatch;
    stats_ = {};
    stats_.milliseconds.positions = std::exchange(position_milliseconds_, 0);
    output_.reset();
    reporter_.prepare();

    relocate_identities();
    wake_holders();
    wake_by_rules();
    stats_.milliseconds.relocate = stopwatch.lap();

    DeltaOrder order = resolve_views();
    stats_.milliseconds.resolve = stopwatch.lap();

    Report report = reporter_.report(publish(order), output_);
    end_tick();
    stats_.milliseconds.publish = stopwatch.lap();

    stats_.ticks = machine_.ticks;
    stats_.serial_milliseconds =
        std::max(0.0, stats_.milliseconds.total() - machine_.workers.take_parallel_milliseconds());
    return report;
}

void Ticker::relocate_identities() {
    machine_.shelves.plan(machine_.scratch);
    stats_.relocated = relocate(machine_, emptied_);
    machine_.shelves.prepare_searches(machine_.config.broadphase);
}

void Ticker::wake_holders() {
    const Pages& pages = machine_.pages;
    // With so much change, letting every player look is cheaper than finding the few who could sleep.
    const std::size_t changed = pages.count_changed();
    any_page_changed_ = changed > 0;
    const bool wake_all = 4 * changed > pages.count();
    changed_ = changed == 0 ? std::span<const PageId>{}
                            : pages.list(wake_all ? Change::admitted : Change::moved, machine_.scratch);
    if (wake_all) machine_.audience.wake_all(Wake::near_pages | Wake::near_lanes);
    wake_holders_of(machine_, changed_, wake_all);
}

void Ticker::wake_by_rules() {
    machine_.teams.refresh_all(machine_.workers);
    machine_.cameras.advance(machine_.workers);
    for (const RuleSetSlot rule_set : machine_.rulebook.restless()) {
        if (!machine_.shelves.was_ever_used(rule_set)) continue;
        machine_.audience.wake_all(Wake::measure_all | Wake::flat_pages);
        if (machine_.rulebook[rule_set].footprint().by_group) machine_.audience.wake_all(Wake::fellows);
    }
}

DeltaOrder Ticker::resolve_views() {
    Audience& audience = machine_.audience;
    if (audience.needs_sorting()) audience.sort_by_place(machine_.shelves.main_lattice());
    audience.rank_by_id();
    const bool only_named = audience.is_calm();
    const std::span<const PlayerSlot> players = only_named ? audience.named() : audience.by_place();
    const std::size_t likely_awake =
        std::min(players.size(), audience.woken_by_name() + (changed_.size() * holders_a_page_));
    const std::size_t nanoseconds = likely_awake * nanoseconds_a_player_;
    const std::size_t tasks = std::clamp<std::size_t>(players.size(), 1, machine_.workers.tasks_for(nanoseconds));
    const std::size_t largest_whole_team = std::max<std::size_t>(players.size() / machine_.workers.threads(), 64);

    reporter_.begin(output_, tasks);
    DeltaOrder order{machine_.scratch, machine_.workers.threads(), audience.by_place().size()};
    const std::span<PlayerSlot> room = machine_.scratch.array<PlayerSlot>(players.size());
    machine_.workers.run(tasks, nanoseconds, [&](std::size_t task, unsigned worker) {
        const Slice slice =
            only_named ? Slice::of(players.size(), task, tasks) : audience.slice(task, tasks, largest_whole_team);
        resolve(audience.list_awake(slice.in(players), slice.in(room)), reporter_.desk(worker), order.inlet(worker));
    });
    return order;
}

void Ticker::resolve(std::span<const PlayerSlot> awake, Desk& desk, DeltaOrder::Inlet order) {
    Audience& audience = machine_.audience;
    for (; !awake.empty(); awake = awake.subspan(1)) {
        const PlayerSlot player = awake.front();
        desk.lookahead.advance(awake);
        const Wake wake = audience.refresh_anchors(player, audience.wake_of(player));
        desk.bench.open(player);
        if (audience.is_present(player) && !desk.bench.settings().paused) {
            ++desk.woken;
            if (wake.has(Wake::measure_all)) audience.lookout(player) = lookout_of(desk.bench);
            update_view(desk, complete(wake, machine_.rulebook));
        } else {
            abandon(desk.bench);
        }
        if (reporter_.close(desk)) reporter_.deliver(desk, order.reserve(audience.rank(player)));
    }
    reporter_.flush(desk);
}

std::span<const PlayerDelta> Ticker::publish(const DeltaOrder& order) {
    reporter_.finish(stats_);
    reporter_.record_searches();
    const std::size_t woken = stats_.players_woken;
    const std::size_t work = (woken * nanoseconds_an_empty_view) + (stats_.candidates / candidates_a_nanosecond) +
                             ((stats_.entered + stats_.exited) * nanoseconds_an_event);
    machine_.workers.expect(work + (changed_.size() * nanoseconds_a_changed_page));
    if (woken > 0) nanoseconds_a_player_ = work / woken;
    if (!changed_.empty()) holders_a_page_ = divide_up(woken + 1, changed_.size());
    return order.sort(machine_.workers, output_);
}

void Ticker::end_tick() {
    machine_.workers.split(changed_, nanoseconds_a_page, [&](std::span<const PageId> some, unsigned /*worker*/) {
        for (const PageId page : some) {
            if (machine_.pages.has(page, Change::leaving)) machine_.pages.release_lanes(page);
        }
    });
    for (const PageId page : emptied_) machine_.pages.destroy(page);
    if (any_page_changed_) machine_.pages.forget_changes();
    machine_.pages.end_tick();
    emptied_.clear();
    for (const PlayerSlot player : machine_.world.departed()) reporter_.visible.drop(player);
    reporter_.observers.end_tick();
    machine_.new_cells.clear();
    machine_.shelves.end_tick();
    machine_.loose.end_tick();
    machine_.audience.end_tick(stats_.players_woken);
    reporter_.wake_the_restless();
    machine_.world.end_tick();
    machine_.scratch.reset();
    ++machine_.ticks;

    const std::size_t population = machine_.world.identity_ids().size() + machine_.world.player_ids().size();
    if (population > largest_population_ + (largest_population_ / 16)) {
        largest_population_ = population;
        machine_.pool.keep_headroom();
    }
}

}  // namespace purview::detail
