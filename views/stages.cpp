#include "views/stages.hpp"

namespace purview::detail {

void update_view(ViewUpdate& update, Reasons reasons) {
    follow_lanes(update, reasons);
    cover_pages(update, reasons);
    run_rechecks(update, reasons);
    queue_pages(update, reasons);
    queue_capped(update);
    update.ahead.load(2);
    sweep_queued(update);
    update.ahead.load(1);
    apply_caps(update);
    apply_parents(update);
    if (const PlayerSettings& settings = update.inputs.world.settings(update.player()); settings.limits_entries) {
        apply_budget(update, settings);
    } else if ((reasons & wake::unfinished) != 0) {
        // The budget was lifted, if there is a backlog.
        for (std::uint32_t at = 0; at < update.view().pages.size(); ++at) {
            if (update.view().pages[at].wanted != update.view().pages[at].seen) update.work(at);
        }
    }
    decide_tiers(update);
    commit(update);
}

}  // namespace purview::detail
