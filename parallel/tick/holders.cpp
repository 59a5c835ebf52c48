#include "parallel/tick/holders.hpp"

#include <utility>

#include "parallel/tick/stir.hpp"

namespace purview::detail {
namespace {

void prefetch_holders(const Pages& pages, std::span<const PageId> next) {
    constexpr std::size_t ahead = 4;
    if (next.size() <= 2 * ahead) return;
    prefetch(&pages[next[2 * ahead]]);
    prefetch_range(&pages.details(next[2 * ahead]), sizeof(PageDetails) + cache_line - 1);
    prefetch(pages.details(next[ahead]).holders.begin());
}

/// Returns false, having done nothing, if it cannot tell who is concerned.
bool wake_those_concerned(Machine& machine, PageId page) {
    Pages& pages = machine.pages;
    if (!pages.traces_moves() || pages.has(page, Change::admitted) || machine.rulebook.has_had_tiers()) return false;
    const ShelfKey& key = machine.shelves[pages[page].shelf].key();
    const Footprint& footprint = machine.rulebook[key.rule_set].footprint();
    if (!Stir::can_judge(footprint)) return false;
    const Stir stir{std::exchange(pages.details(page).stirred, {}), footprint, key.scale};
    for (const PlayerSlot player : pages.details(page).holders) {
        if (stir.may_concern(machine.audience.lookout(player))) machine.audience.wake(player, Wake::near_pages);
    }
    return true;
}

}  // namespace

void wake_holders_of(Machine& machine, std::span<const PageId> changed, bool all_wake_for_near) {
    const Pages& pages = machine.pages;
    const auto reasons_for = [&](PageId page) -> Wake::Reasons {
        if (!pages[page].spatial) return pages.has(page, Change::admitted) ? Wake::flat_pages : 0;
        if (all_wake_for_near) return 0;
        return pages.has(page, Change::leaving) ? Wake::near_pages | Wake::near_lanes : Wake::near_pages;
    };
    const std::size_t nanoseconds_each = all_wake_for_near ? 3 : 200;
    machine.workers.split(changed, nanoseconds_each, [&](std::span<const PageId> some, unsigned /*worker*/) {
        for (; !some.empty(); some = some.subspan(1)) {
            if (!all_wake_for_near) prefetch_holders(pages, some);
            const PageId page = some.front();
            const Wake::Reasons reasons = reasons_for(page);
            if (reasons == 0 || (reasons == Wake::near_pages && wake_those_concerned(machine, page))) continue;
            for (const PlayerSlot player : pages.details(page).holders) machine.audience.wake(player, reasons);
        }
    });
}

}  // namespace purview::detail
