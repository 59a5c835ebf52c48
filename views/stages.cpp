#include "views/stages.hpp"

namespace purview::detail {

void update_view(ViewUpdate& update, Reasons reasons) {
    if ((reasons & wake::start) != 0) unfold_restored(update);
    follow_lanes(update, reasons);
    cover_pages(update, reasons);
    run_rechecks(update, reasons);
    queue_pages(update, reasons);
    update.ahead.load(2);
    update.inputs.rulebook.has_caps() ? sweep_with_caps(update) : sweep_queued(update);
    update.ahead.load(1);
    apply_parents(update);
    if (const PlayerSettings& settings = update.inputs.world.settings(update.player()); settings.limits_entries) {
        apply_budget(update, settings);
    } else if ((reasons & wake::unfinished) != 0) {
        // The budget was lifted, if there is a backlog.
        const std::span<const PageView> pages = update.view().pages;
        for (std::uint32_t at = 0; const PageView& page : pages) {
            if (page.wanted != page.seen) update.work(at);
            ++at;
        }
    }
    decide_tiers(update);
    commit(update);
}

}  // namespace purview::detail
