#include "parallel/view_worker.hpp"

#include <new>
#include <utility>

#include "views/stages.hpp"

namespace purview::detail {
namespace {

Lookout lookout_of(const View& view, const Sight& sight) {
    const Viewer& viewer = sight.viewer;
    const bool measures_borrowed = !viewer.borrowed.empty() && sight.teams().empty();
    if (!view.anchors.has_one_anchor() || measures_borrowed) return {};
    return {view.anchors.first().front().position, viewer.range_scale,
            static_cast<std::uint32_t>(view.anchors.first_space().value), !viewer.borrowed.empty()};
}

}  // namespace

ViewWorker::ViewWorker(Pool& pool, Players& players)
    : team_scratch{pool},
      crossed{&pool},
      players_{players},
      update_{pool, players.inputs},
      lookahead_{pool, players, update_.ahead},
      writer_{pool, players.inputs.world, players.inputs.rulebook.kernels()},
      events_{Events{pool}, Events{pool}},
      spare_{&pool},
      unfinished_{&pool},
      sender_{pool, players.inputs, players.outboxes, writer_},
      owed_{&pool} {}

void ViewWorker::begin(const Outlets& outlets) {
    update_.begin(outlets.holders);
    lookahead_.begin();
    writer_.begin(*outlets.ids);
    flips_ = outlets.flips;
}

void ViewWorker::update(std::span<const PlayerSlot> awake, DeltaOrder::Inlet order) {
    lookahead_.start(awake);
    for (; !awake.empty(); awake = awake.subspan(1)) {
        lookahead_.advance(awake);
        update_first(awake, order);
        update_.ahead.load(1);
    }
    write_delta();
}

void ViewWorker::look(PlayerSlot player, View& view, Reasons reasons) {
    update_.open(player, view, *open_);
    if ((reasons & wake::spatial_all) != 0) players_.views.lookout(player) = lookout_of(view, update_.sight);
    update_view(update_, reasons);
    if (update_.is_unfinished) unfinished_.push_back(player);
    const auto sees = [&](Slot slot) { return update_.state_of(slot).seen; };
    if (players_.report_options.objects && !open_->empty()) find_whole_objects(players_.inputs.world, *open_, sees);
    if (view.extras && !view.extras->rehung.empty())
        find_new_parents(players_.inputs.world, *view.extras, *open_, sees);
    update_.close();
}

void ViewWorker::look_and_send(PlayerSlot player, View& view, Reasons reasons) {
    reasons == wake::updates ? open_->clear() : look(player, view, reasons & ~wake::updates);
    if (sender_.send(player, view, *open_)) owed_.push_back(player);
    updates_ += open_->updates.size();
}

void ViewWorker::update_first(std::span<const PlayerSlot> awake, DeltaOrder::Inlet order) {
    const PlayerSlot player = awake.front();
    PlayerViews& views = players_.views;
    View& view = views.view(player);
    const Reasons reasons = views.refresh_anchors(player, views.reasons(player));
    if (view.is_suspended) {
        view.rechecks.clear();
        return;
    }
    if (reasons == 0) return;

    ++woken_;
    if (players_.outboxes.is_on()) {
        sender_.look_ahead(awake);
        look_and_send(player, view, reasons);
    } else {
        look(player, view, reasons);
    }
    if (open_->empty()) return;

    write_delta();
    std::swap(open_, unwritten_);
    unwritten_player_ = player;
    unwritten_delta_ = order.reserve(views.rank(player));
    players_.visible.prefetch(player);
    prefetch(&players_.inputs.world.player_ids()[player]);
}

void ViewWorker::write_delta() {
    if (unwritten_delta_ == nullptr) return;
    // It is written in place.
    const PlayerDelta& delta = *new (std::exchange(unwritten_delta_, nullptr)) PlayerDelta{
        writer_.write(unwritten_player_, *unwritten_, players_.report_options.objects)};
    if (delta.entered.empty() && delta.exited.empty() && delta.tiers.empty()) return;
    entered_ += delta.entered.size();
    exited_ += delta.exited.size();
    players_.visible.apply(unwritten_player_, delta, spare_);
    if (!players_.waking.is_on()) return;
    unwritten_->for_each_flip(
        [&](Slot slot, bool entered) { flips_.inlet.push(slot >> flips_.shift, slot << 1 | (entered ? 1U : 0U)); });
}

void ViewWorker::finish(Stats& stats, Partitions& partitions, Status& failure) {
    Viewer& viewer = update_.sight.viewer;
    if (!viewer.failure.ok()) failure = std::exchange(viewer.failure, {});
    stats.candidates += std::exchange(viewer.candidates, 0) + std::exchange(team_scratch.candidates, 0);
    stats.sight_tests += std::exchange(viewer.sight_tests, 0);
    stats.players_woken += std::exchange(woken_, 0);
    stats.entered += std::exchange(entered_, 0);
    stats.exited += std::exchange(exited_, 0);
    stats.updates += std::exchange(updates_, 0);
    players_.counts.exceptions_begun += std::exchange(update_.counts.exceptions_begun, 0);
    players_.counts.exceptions_ended += std::exchange(update_.counts.exceptions_ended, 0);
    update_.search.record(partitions);
    team_scratch.search.record(partitions);
    players_.waking.collect(crossed);
}

void ViewWorker::wake_unfinished() {
    for (const PlayerSlot player : unfinished_) players_.views.wake(player, wake::unfinished);
    unfinished_.clear();
    for (const PlayerSlot player : owed_) players_.views.wake(player, wake::updates);
    owed_.clear();
}

}  // namespace purview::detail
