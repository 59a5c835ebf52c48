#include "parallel/ticker.hpp"

#include <memory>

#include "parallel/index/relocation.hpp"
#include "parallel/stopwatch.hpp"
#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

// Rough costs, for deciding whether a step is worth several threads.
constexpr std::size_t nanoseconds_a_holder = 3;
constexpr std::size_t nanoseconds_a_page = 10;
constexpr std::size_t nanoseconds_a_delta = 10;
constexpr std::size_t nanoseconds_an_event = 20;
constexpr std::size_t candidates_a_nanosecond = 3;
constexpr std::size_t nanoseconds_an_empty_view = 200;
constexpr std::size_t nanoseconds_a_first_view = 10'000;

void update_view(Workbench& bench, Wake wake) {
    View& view = bench.view();
    if (wake.has(Wake::near_pages)) follow_moves(bench, view.near);
    if (wake.has(Wake::flat_pages)) follow_moves(bench, view.flat);
    cover_near(bench, wake);
    if (wake.has(Wake::flat_pages)) cover_flat(bench);
    if (wake.has(Wake::pending)) take_pending(bench);
    sweep(bench, view.near, wake.has(Wake::measure_all));
    if (wake.has(Wake::flat_pages)) sweep(bench, view.flat, wake.has(Wake::measure_all));
    if (!bench.nominees.empty()) settle(bench);
}

}  // namespace

Ticker::Ticker(Machine& machine, Reporter& reporter)
    : machine_{machine},
      reporter_{reporter},
      output_{machine.pool},
      nanoseconds_a_player_{nanoseconds_a_first_view},
      changed_{&machine.pool},
      emptied_{&machine.pool},
      awake_{&machine.pool},
      awake_index_{&machine.pool} {}

std::span<const PlayerDelta> Ticker::tick() {
    Stopwatch stopwatch;
    stats_ = {};
    stats_.milliseconds.positions = std::exchange(position_milliseconds_, 0);
    output_.reset();
    reporter_.prepare();

    relocate_identities();
    wake_players();
    stats_.milliseconds.relocate = stopwatch.lap();

    resolve_views();
    stats_.milliseconds.resolve = stopwatch.lap();

    const std::span<const PlayerDelta> deltas = publish();
    end_tick();
    stats_.milliseconds.publish = stopwatch.lap();

    stats_.ticks = machine_.ticks;
    stats_.serial_milliseconds =
        std::max(0.0, stats_.milliseconds.total() - machine_.workers.take_parallel_milliseconds());
    return deltas;
}

void Ticker::relocate_identities() {
    machine_.shelves.plan(machine_.scratch);
    stats_.relocated = relocate(machine_, emptied_);
    machine_.shelves.prepare_searches(machine_.config.broadphase);
}

void Ticker::wake_players() {
    machine_.pages.list(Change::moved, changed_);
    wake_holders(changed_);

    const Audience& audience = machine_.audience;
    grow_to(awake_index_, machine_.world.player_ids().slot_bound());
    awake_.resize(audience.by_place().size() + 1);
    std::uint32_t count = 0;
    for (const PlayerSlot player : audience.by_place()) {
        awake_[count] = player;
        awake_index_[player] = count;
        count += audience.wake_of(player).any() ? 1 : 0;
    }
    awake_.resize(count);
    stats_.players_woken = count;
}

void Ticker::wake_holders(std::span<const PageId> changed) {
    const Pages& pages = machine_.pages;
    // With so much change, letting every player look is cheaper than finding the few who could sleep.
    const bool wake_all = 4 * changed.size() > pages.count();
    if (wake_all) machine_.audience.wake_all(Wake::near_pages);
    machine_.workers.split(changed, nanoseconds_a_holder * (wake_all ? 1 : 16),
                           [&](std::span<const PageId> some, unsigned /*worker*/) {
                               for (const PageId page : some) {
                                   const bool spatial = pages[page].spatial;
                                   if (spatial ? wake_all : !pages.has(page, Change::admitted)) continue;
                                   for (const PlayerSlot player : pages.details(page).holders) {
                                       machine_.audience.wake(player, spatial ? Wake::near_pages : Wake::flat_pages);
                                   }
                               }
                           });
}

void Ticker::resolve_views() {
    const std::size_t nanoseconds = awake_.size() * nanoseconds_a_player_;
    const std::size_t tasks = std::clamp<std::size_t>(awake_.size(), 1, machine_.workers.tasks_for(nanoseconds));
    results_ = machine_.scratch.array<PlayerDelta>(awake_.size());
    has_result_ = machine_.scratch.array<bool>(awake_.size());
    reporter_.begin(output_, tasks);
    machine_.workers.run(tasks, nanoseconds, [&](std::size_t task, unsigned worker) {
        const Slice slice = Slice::of(awake_.size(), task, tasks);
        resolve(slice.begin, slice.end, worker);
    });
}

void Ticker::resolve(std::size_t first, std::size_t last, unsigned worker) {
    Audience& audience = machine_.audience;
    for (std::size_t index = first; index < last; ++index) {
        audience.prefetch(std::span{awake_}.subspan(index, last - index));
        const PlayerSlot player = awake_[index];
        reporter_.visible.prefetch(player);
        const PlayerDelta delta = reporter_.update(worker, player, [&](Workbench& bench) {
            if (audience.is_present(player)) {
                update_view(bench, audience.refresh_anchors(player, audience.wake_of(player)));
            } else {
                abandon(bench);
            }
        });
        std::construct_at(&results_[index], delta);
        has_result_[index] = !is_empty(delta);
    }
}

std::span<const PlayerDelta> Ticker::publish() {
    reporter_.finish(stats_);
    reporter_.record_searches();
    if (awake_.empty()) return {};
    const std::size_t work =
        (stats_.candidates / candidates_a_nanosecond) + ((stats_.entered + stats_.exited) * nanoseconds_an_event);
    nanoseconds_a_player_ = nanoseconds_an_empty_view + (work / awake_.size());

    const std::span<std::uint32_t> order = machine_.scratch.array<std::uint32_t>(awake_.size() + 1);
    std::size_t count = 0;
    for (const PlayerSlot player : machine_.audience.by_id()) {
        const std::uint32_t index =
            std::min<std::uint32_t>(awake_index_[player], static_cast<std::uint32_t>(awake_.size() - 1));
        order[count] = index;
        count += static_cast<std::size_t>(awake_[index] == player) & static_cast<std::size_t>(has_result_[index]);
    }
    const std::span<PlayerDelta> deltas = output_.array<PlayerDelta>(count);
    machine_.workers.split(deltas, nanoseconds_a_delta, [&](std::span<PlayerDelta> some, unsigned /*worker*/) {
        for (PlayerDelta& delta : some) std::construct_at(&delta, results_[order[&delta - deltas.data()]]);
    });
    return deltas;
}

void Ticker::end_tick() {
    machine_.workers.split(std::span<const PageId>{changed_}, nanoseconds_a_page,
                           [&](std::span<const PageId> some, unsigned /*worker*/) {
                               for (const PageId page : some) machine_.pages.end_tick(page);
                           });
    for (const PageId page : emptied_) machine_.pages.destroy(page);
    changed_.clear();
    emptied_.clear();
    for (const PlayerSlot player : machine_.world.departed()) reporter_.visible.drop(player);
    reporter_.observers.end_tick();
    machine_.new_cells.clear();
    machine_.shelves.end_tick();
    machine_.audience.end_tick(machine_.shelves.main_lattice(), awake_.size());
    machine_.world.end_tick();
    machine_.scratch.reset();
    ++machine_.ticks;
}

}  // namespace purview::detail
