#include "parallel/ticker.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "parallel/lane_building.hpp"
#include "parallel/positions.hpp"
#include "parallel/relocation.hpp"
#include "parallel/wakes.hpp"

namespace purview::detail {
namespace {

// Rough costs, for deciding whether a step is worth several threads.
constexpr std::size_t nanoseconds_a_release = 10;
constexpr std::size_t nanoseconds_a_changed_page = 200;
constexpr std::size_t nanoseconds_an_event = 15;
constexpr std::size_t nanoseconds_an_update = 50;
constexpr std::size_t nanoseconds_a_sight_test = 100;
constexpr std::size_t nanoseconds_a_custom_call = 10;
constexpr std::size_t nanoseconds_a_holder_edit = 40;
constexpr std::size_t nanoseconds_a_team = 2'000;
constexpr std::size_t nanoseconds_a_camera = 500;
constexpr std::size_t candidates_a_nanosecond = 3;
constexpr std::size_t nanoseconds_an_empty_view = 250;
constexpr std::size_t nanoseconds_a_first_view = 10'000;

}  // namespace

Ticker::Ticker(Runtime& runtime, World& world, Rulebook& rulebook, Index& index, Players& players)
    : runtime_{runtime},
      world_{world},
      rulebook_{rulebook},
      index_{index},
      players_{players},
      workers_{&runtime.pool},
      output_{runtime.pool} {}

Report Ticker::tick() {
    const Pool::ThreadCache cache{runtime_.pool};
    Stopwatch stopwatch;
    stats_ = {};
    stats_.milliseconds.positions = std::exchange(position_milliseconds_, 0);
    output_.reset();

    update_index();
    stats_.milliseconds.relocate = stopwatch.lap();
    runtime_.phases.enter(Phase::resolve);

    update_groups();
    const std::span<const PlayerDelta> deltas = update_views(stopwatch);
    runtime_.phases.enter(Phase::publish);
    Status failure;
    for (const std::unique_ptr<ViewWorker>& worker : workers_) worker->finish(stats_, index_.partitions, failure);
    const Waking::Outcome outcome = players_.waking.report(output_);
    end_tick();
    stats_.milliseconds.publish = stopwatch.lap();
    stats_.ticks = players_.ticks;
    stats_.serial_milliseconds =
        std::max(0.0, stats_.milliseconds.total() - runtime_.workers.take_parallel_milliseconds());
    return {deltas, outcome.woke, outcome.slept, std::move(failure)};
}

void Ticker::build_index() {
    const Pool::ThreadCache cache{runtime_.pool};
    place_lanes(build_lanes());
    changed_ = index_.pages.list(change::any, runtime_.scratch);
    end_index_changes();
    world_.keep_only_arrivals_touched();
    runtime_.scratch.reset();
}

std::span<const Arrival> Ticker::build_lanes() {
    index_.partitions.review(runtime_.scratch);
    return rebuild_lanes(runtime_, world_, rulebook_, index_.lanes);
}

void Ticker::place_lanes(std::span<const Arrival> built) {
    stats_.relocated = relocate(runtime_, index_, world_.routes(), built);
    index_.lanes.link(built);
    index_.partitions.prepare_searches();
}

void Ticker::update_index() {
    apply_moves(runtime_, index_);
    wake_moved_anchors(runtime_, players_);

    const std::span<const Arrival> built = build_lanes();
    queue_rechecks(players_, built);
    place_lanes(built);
    index_.lanes.invalidate_volatile();
    update_sight();

    changed_ = index_.pages.list(change::any, runtime_.scratch);
    wake_holders(runtime_, players_, changed_);
    wake_for_new_pages(players_);
    if (players_.outboxes.is_on()) wake_for_marks();
}

void Ticker::update_sight() {
    Sightlines& sightlines = rulebook_.sightlines();
    for (const auto* changes : {&sightlines.occluder_changes, &sightlines.game_changes}) {
        for (const Occlusion::Change& change : *changes) wake_for_sight(players_, change);
    }
    // A replay asks about every pair on every tick, so a recording must hear each answer that is in use.
    if (!sightlines.begin_tick() && !rulebook_.is_recorded()) return;
    for (const RuleSetSlot rule_set : rulebook_.with_raycasts()) index_.lanes.invalidate(rule_set);
}

void Ticker::wake_for_marks() {
    const std::span<const PageId> marked = players_.outboxes.place_marks();
    // With so many, nearly everyone would be chosen.
    const bool wakes_all = marked.size() > page_lanes && 2 * marked.size() > index_.pages.count();
    if (wakes_all) players_.views.wake_all(wake::updates);
    runtime_.workers.split(marked, nanoseconds_a_changed_page, [&](std::span<const PageId> some, unsigned /*worker*/) {
        for (const PageId page : some) {
            players_.outboxes.marks().describe(page);
            if (wakes_all) continue;
            for (const PlayerSlot player : index_.pages.details(page).holders)
                players_.views.wake(player, wake::updates);
        }
    });
}

unsigned Ticker::hire(std::size_t tasks) {
    const auto count = static_cast<unsigned>(std::clamp<std::size_t>(tasks, 1, runtime_.workers.threads()));
    while (workers_.size() < count) workers_.push_back(std::make_unique<ViewWorker>(runtime_.pool, players_));
    return count;
}

void Ticker::update_groups() {
    Workers& workers = runtime_.workers;
    if (const std::span<const GroupSlot> teams = players_.teams.active(); !teams.empty()) {
        // A team's cost is in its anchors, so where all may have moved, a few teams are worth a thread each.
        const std::size_t each = nanoseconds_a_team + (changed_.size() * nanoseconds_a_changed_page / teams.size());
        hire(workers.tasks_for(teams.size() * each));
        workers.split(teams, each, [&](std::span<const GroupSlot> some, unsigned worker) {
            for (const GroupSlot team : some)
                players_.teams.update(team, !changed_.empty(), workers_[worker]->team_scratch);
        });
    }
    workers.split(players_.cameras.active(), nanoseconds_a_camera,
                  [&](std::span<const GroupSlot> some, unsigned /*worker*/) {
                      for (const GroupSlot group : some) players_.cameras.advance(group);
                  });
}

std::span<const PlayerDelta> Ticker::update_views(Stopwatch& stopwatch) {
    PlayerViews& views = players_.views;
    Workers& workers = runtime_.workers;
    if (views.needs_sorting()) views.sort_by_place(index_.partitions.main_lattice(), runtime_.scratch);
    const std::size_t newcomers = views.count_unranked();
    views.rank_by_id();
    const std::span<const PlayerSlot> awake = views.list_awake(runtime_.scratch);
    if (awake.empty()) {
        stats_.milliseconds.resolve = stopwatch.lap();
        return {};
    }

    const std::size_t nanoseconds = (awake.size() * nanoseconds_a_player_) + (newcomers * nanoseconds_a_first_view);
    const std::size_t tasks = std::min(awake.size(), workers.tasks_for(nanoseconds));
    const unsigned hired = hire(tasks);
    DeltaOrder order{runtime_.scratch, hired, views.all().size()};
    HolderLog holders{runtime_.scratch, hired, index_.pages.bound(), tasks};
    const std::size_t slots = players_.waking.is_on() ? world_.identity_ids().slot_bound() : Slot{};
    const auto shift = static_cast<unsigned>(std::bit_width(slots / tasks));
    Shuffle<std::uint32_t> flips{runtime_.scratch, hired, (slots >> shift) + 1};
    for (unsigned worker = 0; worker < hired; ++worker)
        workers_[worker]->begin({&output_, holders.inlet(worker), {flips.inlet(worker), shift}});

    workers.run(tasks, nanoseconds, [&](std::size_t task, unsigned worker) {
        workers_[worker]->update(Slice::of(awake.size(), task, tasks).in(awake), order.inlet(worker));
    });
    stats_.milliseconds.resolve = stopwatch.lap();
    runtime_.phases.enter(Phase::publish);

    workers.run(holders.bins(), holders.size() * nanoseconds_a_holder_edit,
                [&](std::size_t bin, unsigned /*worker*/) { holders.apply(bin, index_.pages, runtime_.pool); });
    if (players_.waking.is_on()) count_observers(flips);
    return order.sort(workers, output_);
}

void Ticker::count_observers(const Shuffle<std::uint32_t>& flips) {
    players_.waking.prepare();
    hire(flips.bins());
    runtime_.workers.run(flips.bins(), flips.size() * nanoseconds_an_event, [&](std::size_t bin, unsigned worker) {
        flips.drain(bin, [&](std::span<const std::uint32_t> some) {
            for (const std::uint32_t flip : some)
                players_.waking.count(Slot{flip >> 1}, (flip & 1) != 0, workers_[worker]->crossed);
        });
    });
}

void Ticker::end_index_changes() {
    Pages& pages = index_.pages;
    runtime_.workers.split(changed_, nanoseconds_a_release, [&](std::span<const PageId> some, unsigned /*worker*/) {
        for (const PageId page : some) {
            if (pages.has(page, change::leaving)) pages.release_lanes(page);
        }
    });
    for (const PageId page : changed_) {
        if (pages.has(page, change::emptied)) pages.destroy(page);
    }
    pages.forget_changes(changed_);
    index_.new_cells.clear();
    index_.lanes.end_tick();
    index_.partitions.end_tick();
    index_.overlay.end_tick();
    index_.moves.end_tick();
}

void Ticker::end_tick() {
    const std::size_t woken = stats_.players_woken;
    std::size_t work = (woken * nanoseconds_an_empty_view) + (stats_.candidates / candidates_a_nanosecond) +
                       ((stats_.entered + stats_.exited) * nanoseconds_an_event) +
                       (stats_.updates * nanoseconds_an_update) + (stats_.sight_tests * nanoseconds_a_sight_test);
    for (const std::unique_ptr<ViewWorker>& worker : workers_)
        work += worker->take_custom_calls() * nanoseconds_a_custom_call;
    runtime_.workers.expect(work + (changed_.size() * nanoseconds_a_changed_page));
    if (woken > 0) nanoseconds_a_player_ = work / woken;

    end_index_changes();
    players_.observers.end_tick();
    players_.outboxes.end_tick();
    players_.views.end_tick(woken);
    for (const std::unique_ptr<ViewWorker>& worker : workers_) worker->wake_unfinished();
    rulebook_.sightlines().end_tick(world_, ++players_.ticks);
    world_.end_tick();
    runtime_.scratch.reset();
    runtime_.pool.end_burst();
}

}  // namespace purview::detail
