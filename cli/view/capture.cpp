#include "cli/view/capture.hpp"

#include <algorithm>
#include <utility>

#include "bench/input/input_error.hpp"
#include "cli/output/figures.hpp"

namespace purview::cli::viewer {
namespace {

/// The page unpacks a reel at a time, so these bound its memory and the wait after a jump.
constexpr std::uint32_t most_reel_frames = 256;
constexpr std::size_t most_reel_rows = 2'000'000, most_reel_bytes = 24'000'000;

/// That of the index with the most cells, or 0 if nothing measures distance.
float main_cell_size(const Stats& stats) {
    return stats.indexes.empty() ? 0 : std::ranges::max(stats.indexes, {}, &IndexStats::cells).cell_size;
}

bool is_idle(const Engine& engine, PlayerId player, const Report& report) {
    if (!engine.owned_by(player).value().empty()) return false;
    const PlayerInfo info = engine.describe(player).value();
    return info.viewpoints.empty() && info.groups.empty() &&
           !std::ranges::binary_search(report, player, {}, &PlayerDelta::player);
}

}  // namespace

bool Capture::wants_more() const { return !is_full_ && ticks_ < selection_.options().last_tick; }

void Capture::count_events(const Report& report) {
    for (const PlayerDelta& delta : report) {
        totals_.entered += delta.entered.size();
        totals_.exited += delta.exited.size();
    }
}

/// At once, since by the next frame an id may stand for something else.
void Capture::disclose_news(const Report& report) {
    const CaptureOptions& options = selection_.options();
    if (!options.withholds_names()) return;
    for (const PlayerDelta& delta : report) {
        if (!std::ranges::binary_search(options.named_players, delta.player)) continue;
        for (const IdentityId id : delta.entered) catalog_.disclose(id);
        for (const IdentityId id : delta.out_of_sight()) catalog_.disclose(id);
    }
}

void Capture::after_evaluation(const Report& report) {
    if (ticks_ + 1 < selection_.options().first_tick) return;
    count_events(report);
    disclose_news(report);
    // The next tick may choose any of them.
    for (const PlayerDelta& delta : report) news_[delta.player].add(delta);
}

void Capture::after_tick(const Report& report) {
    if (++ticks_ < selection_.options().first_tick) return;
    const Stats stats = engine_.stats();
    if (stats.milliseconds.total() >= totals_.slowest.total()) totals_.slowest = stats.milliseconds;
    count_events(report);
    disclose_news(report);
    const auto idle = [&](PlayerId player) { return is_idle(engine_, player, report) && !news_.contains(player); };
    selection_.choose_players(engine_.players().value(), idle, stats.identities);
    const auto is_chosen = [this](PlayerId player) { return std::ranges::binary_search(selection_.players(), player); };
    std::erase_if(news_, [&](const auto& entry) { return !is_chosen(entry.first); });
    for (const PlayerDelta& delta : report) {
        if (is_chosen(delta.player)) news_[delta.player].add(delta);
    }
    if (!selection_.is_frame(ticks_)) return;
    add_frame(stats);

    const std::size_t waiting = world_.size() + views_.size() + sentences_.bytes();
    const bool may_be_full = bytes_used() + static_cast<double>(waiting) > bytes_allowed();
    if (reel_frames_ == most_reel_frames || reel_rows_ > most_reel_rows || waiting > most_reel_bytes || may_be_full)
        close_reel();
}

void Capture::add_frame(const Stats& stats) {
    const Selection::Plan plan = selection_.plan_frame(stats.identities);
    catalog_.begin_frame();
    std::vector<IdentityId> pinned;
    Bytes view;
    views_.whole(selection_.players().size());
    for (const PlayerId player : selection_.players()) {
        const PlayerView player_view{engine_, player, std::move(news_[player])};
        if (selection_.options().withholds_names()) player_view.disclose(catalog_);
        view.clear();
        player_view.write(catalog_, track_, view);
        views_.whole(catalog_.number(player)).text(view.data());
        stays_.try_emplace(player, frames_, 0).first->second.second = frames_;
        if (plan.explains_all && plan.sample == 1) continue;
        const std::vector<IdentityId> around = player_view.surroundings(plan.nearest);
        if (!plan.explains_all) add_sentences(player, around);
        pinned.insert(pinned.end(), around.begin(), around.end());
    }
    sort_and_drop_repeats(pinned);
    const float cell_size = main_cell_size(stats);
    const std::vector<IdentityId> kept = add_world(plan, pinned, cell_size);
    if (plan.explains_all) {
        for (const PlayerId player : selection_.players()) add_sentences(player, kept);
    }

    add_figures(stats, cell_size);
    news_.clear();
    last_frame_tick_ = ticks_;
    ++frames_;
    ++reel_frames_;
    reel_rows_ += kept.size();
}

void Capture::add_figures(const Stats& stats, float cell_size) {
    const Totals totals = std::exchange(totals_, {});
    const PhaseTimes& time = totals.slowest;
    timeline_.whole(ticks_).whole(stats.identities).whole(stats.players).whole(totals.entered).whole(totals.exited);
    timeline_.real(cell_size);
    for (const double phase : {time.positions, time.relocate, time.resolve, time.publish})
        timeline_.real(static_cast<float>(phase));
}

std::vector<IdentityId> Capture::add_world(const Selection::Plan& plan, const std::vector<IdentityId>& pinned,
                                           float cell_size) {
    // A census reads the whole world, so it is taken as sparsely as the sample is.
    const bool takes_census = plan.sample > 1 && (census_frames_ == 0 || census_frames_ >= plan.sample);
    census_frames_ = plan.sample == 1 ? 0 : 1 + (takes_census ? 0 : census_frames_);
    std::vector<IdentityId> kept;
    std::vector<Row> rows;
    std::vector<Spot> census;
    auto next_pinned = pinned.begin();
    for (const IdentityId id : engine_.identities().value()) {
        const bool is_pinned = next_pinned != pinned.end() && *next_pinned == id;
        if (is_pinned) ++next_pinned;
        const bool is_kept = is_pinned || plan.samples(id);
        if (!is_kept && !takes_census) continue;
        const Result<IdentityInfo> described = engine_.describe(id);
        const IdentityInfo& info = described.value();
        const Spot spot{catalog_.number(info.space), info.position};
        if (takes_census) census.push_back(spot);
        if (!is_kept) continue;
        const std::uint32_t number = catalog_.number(id);
        const std::uint32_t parent_gap = info.parent ? number - catalog_.number(*info.parent) : 0;
        rows.push_back({number, catalog_.kind_of(id, info), parent_gap, spot});
        kept.push_back(id);
    }
    std::ranges::sort(rows, {}, &Row::number);
    track_.add_frame(std::move(rows), reel_frames_ == 0, world_);
    Bytes cells;
    if (takes_census) write_census(census, cell_size > 0 ? cell_size : 1, cells);
    world_.whole(census_frames_).text(cells.data());
    return kept;
}

void Capture::add_sentences(PlayerId player, const std::vector<IdentityId>& ids) {
    const std::uint32_t player_number = catalog_.number(player);
    for (const IdentityId id : ids) {
        const Result<Explanation> answer = engine_.explain(player, id);
        const bool rule_threw = answer.code() == StatusCode::rule_threw;
        const std::string_view sentence = rule_threw ? answer.message() : answer.value().sentence;
        sentences_.add({player, id, player_number, catalog_.number(id)}, reel_frames_, sentence);
    }
}

double Capture::bytes_allowed() const { return selection_.options().megabytes * 1e6; }

double Capture::bytes_used() const {
    return static_cast<double>(page_.size() + catalog_.bytes() + sentences_.patterns().bytes() + timeline_.size());
}

void Capture::close_reel() {
    const std::string reel = std::to_string(reel_ends_.size());
    page_.add_block("world-" + reel, world_.data());
    page_.add_block("views-" + reel, views_.data());
    for (const auto& [player, histories] : sentences_.take_histories())
        page_.add_block("sentences-" + reel + "-" + std::to_string(player), histories.data());
    reel_ends_.push_back(static_cast<std::uint32_t>(frames_));
    world_.clear();
    views_.clear();
    reel_frames_ = 0;
    reel_rows_ = 0;
    census_frames_ = 0;
    // What is left beyond this would go to ever shorter reels, each with a costly first frame.
    is_full_ = bytes_used() > 0.9 * bytes_allowed();
}

Capture::Finished Capture::finish(const std::string& title, bool run_goes_on) && {
    if (ticks_ == 0) throw bench::InputError{title + ": the trace has no tick to show"};
    if (frames_ == 0) {
        throw bench::InputError{title + ": --from " + std::to_string(selection_.options().first_tick) +
                                " is past the end; it has " + counted(ticks_, "tick")};
    }
    if (!selection_.never_present().empty()) {
        throw bench::InputError{title + ": --player " + std::to_string(selection_.never_present().begin()->value) +
                                " is not present on any of the ticks from " +
                                std::to_string(selection_.options().first_tick) + " to " + std::to_string(ticks_)};
    }
    if (reel_frames_ != 0) close_reel();
    std::vector<std::string> omissions = selection_.omissions(last_frame_tick_, run_goes_on);
    catalog_.finish_names(run_goes_on, omissions);
    Bytes index;
    index.text(title).whole(omissions.size());
    for (const std::string& omission : omissions) index.text(omission);
    index.ascending(reel_ends_).whole(frames_).append(timeline_.data());
    index.whole(stays_.size());
    for (const auto& [player, stay] : stays_) index.whole(catalog_.number(player)).whole(stay.first).whole(stay.second);
    catalog_.write(index);
    sentences_.patterns().write(index);
    page_.add_block("index", index.data());
    return {std::move(page_), frames_, std::move(omissions)};
}

}  // namespace purview::cli::viewer
