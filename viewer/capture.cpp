#include "viewer/capture.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "viewer/explainer.hpp"

namespace purview::viewer {

using formats::Call, formats::counted;

namespace {

/// The page unpacks a reel at a time, so these bound its memory and the wait after a jump.
constexpr std::uint32_t most_reel_frames = 256;
constexpr std::size_t most_reel_rows = 2'000'000, most_reel_bytes = 24'000'000;

/// That of the index with the most cells, or 0 if nothing measures distance.
float main_cell_size(const Stats& stats) {
    return stats.indexes.empty() ? 0 : std::ranges::max(stats.indexes, {}, &IndexStats::cells).cell_size;
}

bool is_idle(const Engine& engine, PlayerId player, const Report& report) {
    if (std::ranges::binary_search(report, player, {}, &PlayerDelta::player)) return false;
    const PlayerInfo info = engine.describe(player).value();
    return info.viewpoints.empty() && info.groups.empty() && engine.owned_by(player).value().empty();
}

}  // namespace

bool Capture::wants_more() const { return !is_full_ && ticks_ < selection_.options().last_tick; }

void Capture::before_call(const Call& call) {
    mirror_.note(call);
    level_.note(call);
}

void Capture::after_unknown_calls() {
    mirror_.invalidate();
    level_.invalidate();
}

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
    std::erase_if(seen_, [&](const auto& entry) { return !is_chosen(entry.first); });
    for (const PlayerDelta& delta : report) {
        if (!is_chosen(delta.player)) continue;
        news_[delta.player].add(delta);
        news_[delta.player].weigh(delta, engine_);
    }
    if (!selection_.is_frame(ticks_)) return;
    add_frame(stats);

    const std::size_t waiting =
        world_.size() + views_.size() + sentences_.bytes() + level_.reel_bytes() + rays_.bytes();
    const bool may_be_full = bytes_used() + static_cast<double>(waiting) > bytes_allowed();
    if (reel_frames_ == most_reel_frames || reel_rows_ > most_reel_rows || waiting > most_reel_bytes || may_be_full)
        close_reel();
}

/// Returns what a sampled world must keep for the players. It ascends.
std::vector<IdentityId> Capture::add_views(const Selection::Plan& plan, std::uint64_t tick) {
    std::vector<IdentityId> pinned;
    Bytes view;
    AnchorsByOwner anchors;
    views_.whole(selection_.players().size());
    for (const PlayerId player : selection_.players()) {
        const PlayerView player_view{engine_, player, tick, std::move(news_[player]), anchors};
        if (selection_.options().withholds_names()) player_view.disclose(catalog_);
        view.clear();
        player_view.write(catalog_, track_, seen_[player], view);
        views_.whole(catalog_.number(player)).text(view.data());
        stays_.try_emplace(player, frames_, 0).first->second.second = frames_;

        std::vector<IdentityId> around;
        if (plan.sample > 1 || plan.explains == Explains::surroundings) around = player_view.surroundings(plan.nearest);
        if (plan.explains == Explains::surroundings) ask_about(player, around);
        if (plan.explains == Explains::events) ask_about(player, player_view.events());
        if (plan.sample > 1) pinned.insert(pinned.end(), around.begin(), around.end());
    }
    sort_and_drop_repeats(pinned);
    return pinned;
}

void Capture::add_frame(const Stats& stats) {
    const Selection::Plan plan = selection_.plan_frame(stats.identities, reel_frames_ == 0);
    catalog_.begin_frame();
    const std::vector<IdentityId> pinned = add_views(plan, stats.ticks);
    std::vector<IdentityId> kept;
    if (plan.sample > 1 || plan.explains == Explains::all) kept = sample_world(plan, pinned);
    if (plan.sample == 1) {
        add_rows(mirror_.rows());
    } else {
        mirror_.invalidate();
        std::vector<Row> rows;
        rows.reserve(kept.size());
        for (const IdentityId id : kept) rows.push_back(read_row(id, engine_.describe(id).value(), catalog_));
        std::ranges::sort(rows, {}, &Row::number);
        add_rows(rows);
    }
    const float cell_size = main_cell_size(stats);
    add_census(plan.sample, cell_size);
    if (plan.explains == Explains::all) {
        for (const PlayerId player : selection_.players()) ask_about(player, kept);
    } else {
        selection_.count_sentences(questions_.size());
    }
    add_sentences(stats.threads);

    level_.add_frame(reel_frames_);
    add_figures(stats, cell_size);
    news_.clear();
    last_frame_tick_ = ticks_;
    ++frames_;
    ++reel_frames_;
}

void Capture::add_figures(const Stats& stats, float cell_size) {
    const Totals totals = std::exchange(totals_, {});
    const PhaseTimes& time = totals.slowest;
    timeline_.whole(ticks_).whole(stats.identities).whole(stats.players).whole(totals.entered).whole(totals.exited);
    timeline_.real(cell_size);
    for (const double phase : {time.positions, time.relocate, time.resolve, time.publish})
        timeline_.real(static_cast<float>(phase));
}

std::vector<IdentityId> Capture::sample_world(const Selection::Plan& plan,
                                              const std::vector<IdentityId>& pinned) const {
    std::vector<IdentityId> kept = engine_.identities().value();
    auto next_pinned = pinned.begin();
    std::erase_if(kept, [&](IdentityId id) {
        const bool is_pinned = next_pinned != pinned.end() && *next_pinned == id;
        if (is_pinned) ++next_pinned;
        return !is_pinned && !plan.samples(id);
    });
    return kept;
}

void Capture::add_rows(std::span<const Row> rows) {
    reel_rows_ += rows.size();
    track_.add_frame(rows, reel_frames_ == 0, world_);
}

/// A census reads the whole world, so it is taken as sparsely as the sample is.
void Capture::add_census(std::uint64_t sample, float cell_size) {
    const bool takes_census = sample > 1 && (census_frames_ == 0 || census_frames_ >= sample);
    census_frames_ = sample == 1 ? 0 : 1 + (takes_census ? 0 : census_frames_);
    Bytes cells;
    if (takes_census) {
        std::vector<Spot> census;
        for (const IdentityId id : engine_.identities().value()) {
            const IdentityInfo info = engine_.describe(id).value();
            census.push_back({catalog_.number(info.space), info.position});
        }
        write_census(census, cell_size > 0 ? cell_size : 1, cells);
    }
    world_.whole(census_frames_).text(cells.data());
}

void Capture::ask_about(PlayerId player, const std::vector<IdentityId>& ids) {
    const std::uint32_t player_number = catalog_.number(player);
    for (const IdentityId id : ids) questions_.push_back({player, id, player_number, catalog_.number(id)});
}

void Capture::add_sentences(unsigned threads) {
    // The text of a whole frame could take gigabytes.
    constexpr std::size_t most_at_once = 65'536;
    for (std::span rest{questions_}; !rest.empty();) {
        const auto pairs = rest.first(std::min(rest.size(), most_at_once));
        const std::vector<Explained> answers = explain_all(engine_, pairs, threads);
        for (std::size_t at = 0; at < pairs.size(); ++at) {
            sentences_.add(pairs[at], reel_frames_, answers[at].sentence);
            if (const auto& ray = answers[at].blocked)
                rays_.add(pairs[at], reel_frames_, *ray, engine_.describe(pairs[at].identity).value().position);
        }
        rest = rest.subspan(pairs.size());
    }
    questions_.clear();
}

double Capture::bytes_allowed() const { return selection_.options().megabytes * 1e6; }

double Capture::bytes_used() const {
    return static_cast<double>(page_.size() + catalog_.bytes() + sentences_.patterns().bytes() + timeline_.size() +
                               level_.meshes().bytes());
}

void Capture::close_reel() {
    const std::string reel = std::to_string(reel_ends_.size());
    page_.add_block("world-" + reel, world_.data());
    page_.add_block("views-" + reel, views_.data());
    for (const auto& [player, histories] : sentences_.take_histories())
        page_.add_block("sentences-" + reel + "-" + std::to_string(player), histories.data());
    if (const Bytes level = level_.take_reel(); level.size() != 0) page_.add_block("level-" + reel, level.data());
    for (const auto& [player, rays] : rays_.take_rays())
        page_.add_block("rays-" + reel + "-" + std::to_string(player), rays.data());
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
    if (ticks_ == 0) throw formats::InputError{title + ": the trace has no tick to show"};
    if (frames_ == 0) {
        throw formats::InputError{title + ": --from " + std::to_string(selection_.options().first_tick) +
                                  " is past the end; it has " + counted(ticks_, "tick")};
    }
    if (!selection_.never_present().empty()) {
        throw formats::InputError{title + ": --player " + std::to_string(selection_.never_present().begin()->value) +
                                  " is not present on any of the ticks from " +
                                  std::to_string(selection_.options().first_tick) + " to " + std::to_string(ticks_)};
    }
    if (reel_frames_ != 0) close_reel();
    std::vector<std::string> omissions = selection_.omissions(last_frame_tick_, run_goes_on);
    catalog_.finish_names(run_goes_on, omissions);
    level_.add_omissions(omissions);
    Bytes index;
    index.text(title).whole(omissions.size());
    for (const std::string& omission : omissions) index.text(omission);
    index.ascending(reel_ends_).whole(frames_).append(timeline_.data());
    index.whole(stays_.size());
    for (const auto& [player, stay] : stays_) index.whole(catalog_.number(player)).whole(stay.first).whole(stay.second);
    catalog_.write(index);
    sentences_.patterns().write(index);
    level_.meshes().write(index);
    page_.add_block("index", index.data());
    return {std::move(page_), frames_, std::move(omissions)};
}

}  // namespace purview::viewer
