// A cap in a crowd. All that is near enough to be kept is then well within range, so the rules need not be asked:
// the lanes are ranked as if all passed, and the result stands if the farthest of those that matter does.
#include <algorithm>
#include <optional>

#include "views/batches.hpp"
#include "views/ranking.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// The lanes whose columns say more than that they are shown or hidden.
Mask intricate_lanes(const Columns& columns) {
    return columns.lingering | columns.linked | columns.split | columns.uneven;
}

/// Lists the pages whose lanes a cap counts, and returns whether they are all plain ones with the same rules.
bool list_crowd(ViewUpdate& update) {
    const Index& index = update.inputs.index;
    const auto pages = index.pages.access();
    const std::span<const PageView> held = update.view().pages;
    Vector<Counted>& counted = update.counted;
    counted.clear();
    for (std::uint32_t at = 0; at < held.size(); ++at) {
        const PageView& view = held[at];
        const Page& page = pages[view.page];
        if (page.has_any(set_of(Trait::component))) return false;
        if (counted.empty() || BatchKey{page}.difference(BatchKey{*counted.front().page}) != 0) {
            const Layout& layout = index.partitions.layout_of(page);
            const bool has_only_children =
                page.has_any(set_of(Trait::child)) && (page.occupied & ~page.with(Trait::child)) == 0;
            if (!layout.key.rules.capped || (has_only_children && !layout.key.is_ranked)) continue;
            if (!counted.empty() || page.mixed || !is_limited_by_cap(update, layout)) return false;
        }
        Mask lanes = page.occupied & (mask_if(view.covered != 0) | view.wanted);
        if (view.columns != nullptr) {
            if (intricate_lanes(*view.columns) != 0) return false;
            lanes &= ~(view.columns->shown | view.columns->hidden);
        }
        if (view.work != 0) return false;
        counted.push_back({&page, page.rule_set, at, {lanes & view.seen, lanes & ~view.seen}});
    }
    return !counted.empty();
}

}  // namespace

std::optional<float> rank_crowd(ViewUpdate& update) {
    const Viewer& viewer = update.sight.viewer;
    View& view = update.view();
    if (view.cap_reach == infinity || !list_crowd(update)) return std::nullopt;
    const Page& first = *update.counted.front().page;
    const Program& program = update.inputs.rulebook[first.rule_set];
    if (!program.is_plain_distance || !program.primary || !program.cap) return std::nullopt;

    // The ranking measures along all axes, and a rule along no more.
    const Ranking::Outcome outcome = Ranking{update}.run(update.counted, *program.cap);
    const float scale = program.primary->rule().scaled ? viewer.range_scale : 1;
    if (square_around(outcome.farthest) > program.primary->scaled(first.scale, scale).enter ||
        with_slack(outcome.limit) > view.cap_reach)
        return std::nullopt;

    grow_to(update.queued, divide_up(view.pages.size(), ViewUpdate::window));
    for (const Counted& some : update.counted) {
        const PageView& held = view.pages[some.at];
        const Mask passing = ((some.lanes.seen | some.lanes.unseen) & ~some.lost) | held.column(&Columns::shown);
        update.queued[some.at / ViewUpdate::window] &= ~(Mask{1} << (some.at % ViewUpdate::window));
        if (((passing ^ held.wanted) | (passing ^ held.seen) | (passing & mask_if(first.tiered))) == 0) continue;
        PageWork& work = update.work(some.at);
        work.wanted = work.passing = passing;
    }
    return std::max(outcome.limit, 0.0F);
}

}  // namespace purview::detail
