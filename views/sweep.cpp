// The rules, linger and lists, a page at a time.
//
// The primary distance rule is measured first, for a whole batch of pages. With that, and with the player's groups,
// most rule sets have their verdict. The compiled rules are asked only about the lanes that are left.
#include <array>

#include "views/batches.hpp"
#include "views/stages.hpp"

namespace purview::detail {
namespace {

/// The lanes whose identities a sweep must decide one by one. The view must have columns. Outside its covers nothing
/// begins to pass by a move, unless by a link, a group or another lane of the same object.
Mask due_exceptions(const PageView& view, const Page& page) {
    const Columns& columns = *view.columns;
    const bool is_remote = view.covered == 0 && !page.has_any(set_of(Trait::link));
    const Mask dependent = page.with(Trait::shared) | columns.mates | columns.pinned;
    return (columns.split | columns.uneven) & ~(columns.by_lists & ~dependent & mask_if(is_remote));
}

/// One batch of pages with the same rules, or of mixed pages of one partition.
class Sweep {
public:
    /// Takes its pages out of `queued`, which has bits for the pages of the view from `base` on.
    Sweep(ViewUpdate& update, std::uint32_t base, Mask& queued)
        : update_{update},
          viewer_{update.sight.viewer},
          views_{update.view().pages.data()},
          base_{base},
          first_{update.inputs.index.pages[views_[base + first_lane(queued)].page]},
          partition_{update.inputs.index.partitions[first_.partition]} {
        queued = take(queued);
    }

    void run() {
        const Program& program = update_.inputs.rulebook[first_.rule_set];
        if (partition_.layout().search().near && (first_.mixed || program.primary)) strike_near(program);
        if (first_.mixed || !program.is_plain_distance) strike_by_verdicts(program);

        const bool are_all_special = first_.tiered || partition_.layout().key.rules.capped;
        if (are_all_special) unusual_ = all_lanes >> (probe_batch - probes_.size());
        Mask news = mask_of(probes_.size(), [&](unsigned i) { return probe_room_[i].lanes != unchanged_[i]; });
        assign_lanes(news, unusual_,
                     those_of(unusual_, [&](unsigned i) { return has_news(i, program, are_all_special); }));
        for_each_lane(news, [&](unsigned i) {
            finish(update_.work(base_ + indices_[i]), asked(i) & ~probes_[i].lanes, probes_[i].lanes,
                   may_linger(program));
        });
    }

private:
    /// Makes probes of the pages that have the rules of the first, and returns the others.
    [[gnu::noinline]] Mask take(Mask queued) {
        const auto pages = update_.inputs.index.pages.access();
        const PageView* const views = views_ + base_;
        std::size_t count = 0;
        const auto page_at = [&](unsigned at) -> const Page& { return pages[views[at].page]; };
        const Mask others = take_batch(queued, page_at, [&](unsigned at, const Page& page) {
            const Mask wanted = views[at].wanted, seen = views[at].seen;
            const Columns* const columns = views[at].columns;
            Mask asked = page.occupied & (views[at].covered != 0 ? all_lanes : wanted);
            if (columns != nullptr || views[at].work != 0 || page.has_any(set_of(Trait::child))) [[unlikely]] {
                unusual_ |= Mask{1} << count;
                if (columns != nullptr)
                    asked = (asked | (page.occupied & (columns->named() | columns->linked))) &
                            ~(columns->shown | columns->hidden | columns->split);
            }
            indices_[count] = static_cast<std::uint16_t>(at);
            unchanged_[count] = asked ^ wanted;
            probe_room_[count++] = {&page, asked, seen};
        });
        probes_ = {probe_room_.data(), count};
        return others;
    }

    [[nodiscard]] PageView& view_of(std::size_t probe) const { return views_[base_ + indices_[probe]]; }
    /// The lanes that the rules must decide.
    [[nodiscard]] Mask asked(std::size_t probe) const { return unchanged_[probe] ^ view_of(probe).wanted; }

    /// Whether the later stages must see the page. It also notes whether the page is settled, and the links
    /// of one without news.
    bool has_news(unsigned i, const Program& program, bool are_all_special) {
        PageView& view = view_of(i);
        const Page& page = *probes_[i].page;
        Mask passing = asked(i) & ~probes_[i].lanes;
        const Mask concerned = asked(i) | (view.columns != nullptr ? view.any() : 0);
        const bool is_special = (page.with(Trait::child) & concerned) != 0 || are_all_special;
        Mask unsettled = view.work, linked = 0;
        if (const Columns* const columns = view.columns) {
            unsettled |= columns->pinned & mask_if(page.has_any(set_of(Trait::link)));
            unsettled |= due_exceptions(view, page) | columns->lingering | Mask{is_special};
            // What was brought in by a link, and still fails, most likely stays.
            linked = columns->linked;
            unsettled |= linked & ~(probes_[i].lanes & view.wanted & mask_if(!may_linger(program)));
            // What waits for the budget is free once it is shown.
            unsettled |= columns->shown & ~view.seen;
            passing |= columns->shown | linked;
            const Mask by_position = asked(i) & ~(columns->mates & passing_as_mates(page, program));
            const bool is_settled = view.spatial != 0 && (unsettled | linked | by_position | view.covered) == 0;
            if (is_settled != (view.settled != 0)) view.settled = is_settled ? 1 : 0;
            if (is_settled) update_.view().has_settled = true;
        }
        if (((passing ^ view.wanted) | (passing & mask_if(is_special)) | unsettled) != 0) return true;
        if (linked != 0) update_.link_ends.push_back({base_ + indices_[i], 0, linked});
        return false;
    }

    [[nodiscard]] bool may_linger(const Program& program) const { return first_.mixed || program.linger > 0; }

    /// The lanes that pass at any distance if they share a group with the player.
    static Mask passing_as_mates(const Page& page, const Program& program) {
        const Verdicts& verdicts = page.mixed ? page.lane_rules->verdicts : program.verdicts;
        return verdicts.passes[Verdicts::index(false, true)] & verdicts.passes[Verdicts::index(true, true)];
    }

    /// Leaves the lanes that are out of the primary range.
    void strike_near(const Program& program) {
        const Counting counting = partition_.layout().key.rules.primary_counting;
        for (const Team* team : update_.sight.teams().first(counting.own_anchors ? 0 : update_.sight.teams().size())) {
            for (std::size_t i = 0; i < probes_.size(); ++i)
                probes_[i].lanes &= ~team->in_range(view_of(i).page).passing(probes_[i].seen);
        }
        const auto strike = [&](const AnchorsBySpace& source, float range_scale) {
            const float scale = counting.scaled ? range_scale : 1;
            const AnchorSet* const anchors = source.in(partition_.space());
            if (anchors == nullptr) return;
            if (!first_.mixed) [[likely]] {
                viewer_.candidates +=
                    program.primary->strike(*anchors, program.primary->scaled(first_.scale, scale), probes_);
                return;
            }
            const MixedRange range = partition_.layout().mixed_range();
            for (Probe& probe : probes_) {
                if (probe.lanes == 0) continue;
                probe.lanes &= ~measure_mixed(update_.inputs.rulebook.kernels(), *anchors, *probe.page, range, scale,
                                              viewer_.candidates)
                                    .passing(probe.seen);
            }
        };
        counting.own_anchors ? strike(*viewer_.own, viewer_.range_scale) : update_.sight.for_each_unmeasured(strike);
    }

    /// Comes after `strike_near`, and leaves the lanes that fail.
    void strike_by_verdicts(const Program& program) {
        std::array<std::array<Probe, probe_batch>, 2> open;
        std::array<Mask, 2> any_open{};
        for (std::size_t i = 0; i < probes_.size(); ++i) {
            Probe& probe = probes_[i];
            const Verdicts& verdicts = first_.mixed ? probe.page->lane_rules->verdicts : program.verdicts;
            const Mask mates = view_of(i).column(&Columns::mates);
            const std::array<Mask, 2> by_range{probe.lanes, asked(i) & ~probe.lanes};
            probe.lanes = 0;
            for (const bool near : {false, true}) {
                const auto pick = [&](const std::array<Mask, 4>& masks) {
                    return by_range[near] & ((masks[Verdicts::index(near, true)] & mates) |
                                             (masks[Verdicts::index(near, false)] & ~mates));
                };
                probe.lanes |= pick(verdicts.fails);
                open[near][i] = {probe.page, by_range[near] & ~pick(verdicts.passes) & ~pick(verdicts.fails),
                                 probe.seen};
                any_open[near] |= open[near][i].lanes;
            }
        }
        for (const bool near : {false, true}) {
            if (any_open[near] == 0) continue;
            const std::span<Probe> some{open[near].data(), probes_.size()};
            if (first_.mixed) {
                for (Probe& probe : some) ask_by_lane_rules(probe, near);
            } else {
                ask(program, first_.scale, near, some);
            }
            for (std::size_t i = 0; i < some.size(); ++i) probes_[i].lanes |= some[i].lanes;
        }
    }

    void ask(const Program& program, float scale, bool near, std::span<Probe> probes) {
        const Targets targets{partition_.space(), scale, partition_.layout().key.extent.high(),
                              Known{program.footprint().primary, near}};
        program.rule->strike_passing(viewer_, targets, probes);
    }

    void ask_by_lane_rules(Probe& probe, bool near) {
        const LaneRules& rules = *probe.page->lane_rules;
        for (Mask left = std::exchange(probe.lanes, 0); left != 0;) {
            const unsigned first = first_lane(left);
            const Mask users = probe.page->using_rule_set(left, rules.rule_set[first]);
            Probe alike{probe.page, probe.page->with_scale(users, rules.scale[first]), probe.seen};
            left &= ~alike.lanes;
            ask(update_.inputs.rulebook[rules.rule_set[first]], rules.scale[first], near, {&alike, 1});
            probe.lanes |= alike.lanes;
        }
    }

    /// Those of `failing` that stay.
    [[nodiscard]] Mask lingering_of(const PageView& view, const Page& page, Mask failing) const {
        if (failing == 0 || !viewer_.lets_linger_in(partition_.space())) return 0;
        const Mask continuing = view.column(&Columns::lingering);
        const std::uint32_t now = update_.inputs.now();
        Mask staying = 0;
        for_each_lane(failing, [&](unsigned lane) {
            const std::uint32_t lingered = has_lane(continuing, lane) ? now - (*view.columns->failing_since)[lane] : 0;
            staying |= Mask{lingered < update_.inputs.rulebook[page.rule_set_of(lane)].linger} << lane;
        });
        return staying;
    }

    void finish(PageWork& work, Mask passing, Mask failing, bool lingers) {
        PageView& view = views_[work.at];
        if (const Columns* const columns = view.columns) {
            const Mask uneven = columns->uneven & ~columns->shown & ~passing;
            for_each_lane(columns->split | uneven, [&](unsigned lane) { update_.split(work, lane); });
            passing |= columns->shown;
        }
        const auto in_dead_zone = [this](Slot slot) { return update_.dead_zones_of(slot).seen; };
        if (work.page->has_any(set_of(Trait::link))) note_links(update_, work, passing, failing);
        work.lingering = lingers ? lingering_of(view, *work.page, failing & view.seen & ~work.by_identity) : 0;
        work.wanted = work.passing = (passing | work.lingering) & ~work.by_identity;
        update_.for_each_pair(work, work.by_identity, [&](Slot slot, Pair& pair, unsigned /*lane*/) {
            const Decision decision =
                decide(update_.inputs.rulebook, viewer_, slot, pair.state, in_dead_zone, Occasion::tick);
            pair.passes = is_seen(decision.reason);
            pair.is_by_list = decision.reason == Reason::whitelist || decision.reason == Reason::owner;
            pair.next = {pair.passes, pair.passes, 0, decision.lingered};
        });
    }

    ViewUpdate& update_;
    Viewer& viewer_;
    PageView* views_;
    std::uint32_t base_;
    const Page& first_;
    const Partition& partition_;
    std::array<Probe, probe_batch> probe_room_;
    std::span<Probe> probes_;
    // By probe.
    std::array<std::uint16_t, probe_batch> indices_;
    /// The lanes that fail if just those pass that were wanted.
    std::array<Mask, probe_batch> unchanged_;
    /// Those with columns, with children, or that have been swept before.
    Mask unusual_ = 0;
};

}  // namespace

void queue_pages(ViewUpdate& update, Reasons reasons) {
    const auto changes_for = [&](Reasons all, Reasons changed, Changes relevant) -> unsigned {
        constexpr unsigned always = 256;
        if ((reasons & all) != 0) return always;
        return (reasons & (changed | wake::new_cells)) != 0 ? relevant : 0;
    };
    // For flat pages, spatial ones, and spatial ones that are settled.
    const std::array<unsigned, 3> relevant{
        changes_for(wake::flat_all, wake::flat_changed | wake::spatial_changed, change::undecided),
        changes_for(wake::spatial_all, wake::spatial_changed | wake::flat_changed, change::moved | change::undecided),
        changes_for(wake::flat_all, wake::spatial_all | wake::spatial_changed | wake::flat_changed, change::undecided)};
    const View& view = update.view();
    const bool takes_all = (reasons & wake::spatial_all) != 0 && !view.has_settled;
    if ((reasons & wake::unfinished) != 0) {
        for (std::uint32_t at = takes_all ? view.spatial_pages : 0; at < view.pages.size(); ++at) {
            if ((view.pages[at].column(&Columns::lingering) | view.pages[at].column(&Columns::linked)) != 0)
                update.queue(at);
        }
    }
    if ((relevant[0] | relevant[1]) == 0) return;

    const Changes* const changes = update.inputs.index.pages.changes();
    const auto add = [&](std::size_t begin, std::size_t end) {
        while (begin < end) {
            const PageView* const pages = &view.pages[begin];
            const std::size_t count = std::min(end - begin, ViewUpdate::window - (begin % ViewUpdate::window));
            const Mask concerned = takes_all && begin + count <= view.spatial_pages
                                       ? all_lanes >> (ViewUpdate::window - count)
                                       : mask_of(count, [&](unsigned at) {
                                             const unsigned kind =
                                                 unsigned{pages[at].spatial} +
                                                 (unsigned{pages[at].settled} & ~unsigned{pages[at].covered});
                                             return ((changes[pages[at].page] | 256U) & relevant[kind]) != 0;
                                         });
            update.queue(begin / ViewUpdate::window, concerned << (begin % ViewUpdate::window));
            begin += count;
        }
    };
    const bool skips_flat = (reasons & (wake::flat_all | wake::flat_changed)) == 0;
    add(0, view.spatial_pages);
    add(skips_flat ? update.sorted_pages() : view.spatial_pages, view.pages.size());
}

void sweep_queued(ViewUpdate& update) {
    while (std::exchange(update.has_queued, false)) {
        const std::size_t windows =
            std::min(update.queued.size(), divide_up(update.view().pages.size(), ViewUpdate::window));
        for (std::uint32_t index = 0; index < windows; ++index) {
            for (Mask queued = std::exchange(update.queued[index], 0); queued != 0;)
                Sweep{update, index * ViewUpdate::window, queued}.run();
        }
        if (!update.link_ends.empty()) follow_links(update);
    }
}

}  // namespace purview::detail
