#include "parallel/lane_building.hpp"

#include <algorithm>
#include <numeric>

#include "index/lane_planner.hpp"

namespace purview::detail {
namespace {

/// For each identity, in each of the steps.
constexpr std::size_t nanoseconds_to_find = 10, nanoseconds_to_plan = 30, nanoseconds_to_route = 4;

}  // namespace

std::span<const Arrival> rebuild_lanes(Runtime& runtime, const World& world, const Rulebook& rulebook, Lanes& lanes) {
    const std::span<Bundle* const> old_bundles = lanes.take_old_bundles(runtime.scratch);
    const std::span<const Slot> unplaced = lanes.dissolve_touched(runtime.scratch);
    if (unplaced.empty() && old_bundles.empty()) return {};
    Workers& workers = runtime.workers;
    const std::size_t count = unplaced.size(), tasks = workers.tasks_for(count * nanoseconds_to_plan);
    const std::span<Slot> leaders = runtime.scratch.array<Slot>(count);
    // Where each task's lanes begin.
    const std::span<std::size_t> starts = runtime.scratch.array<std::size_t>(tasks + 1);
    starts.front() = 0;
    workers.run(tasks, count * nanoseconds_to_find, [&](std::size_t task, unsigned /*worker*/) {
        const Slice slice = Slice::of(count, task, tasks);
        starts[task + 1] =
            LanePlanner{runtime.pool, world, rulebook}.find_leaders(slice.in(unplaced), slice.in(leaders).data());
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    const std::span<Arrival> built = runtime.scratch.array<Arrival>(starts.back());
    const auto built_by = [&](std::size_t task) { return Slice{starts[task], starts[task + 1]}.in(built); };
    workers.run(tasks, count * nanoseconds_to_plan, [&](std::size_t task, unsigned /*worker*/) {
        const std::span<Arrival> own = built_by(task);
        LanePlanner planner{runtime.pool, world, rulebook};
        planner.free(Slice::of(old_bundles.size(), task, tasks).in(old_bundles));
        planner.plan(Slice::of(count, task, tasks).in(leaders).first(own.size()), own.data());
    });
    // Only now, since that overwrites the marks that say who is free to join a lane.
    workers.run(tasks, count * nanoseconds_to_route,
                [&](std::size_t task, unsigned /*worker*/) { lanes.set_routes(built_by(task)); });
    lanes.enlist(built, runtime.scratch);
    return built;
}

}  // namespace purview::detail
