// Reads an engine back after each tick, and makes a page of it. Only the engine's public calls are used, so it
// does not matter what drives it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "viewer/level_track.hpp"
#include "viewer/page.hpp"
#include "viewer/player_view.hpp"
#include "viewer/ray_book.hpp"
#include "viewer/selection.hpp"
#include "viewer/sentence_book.hpp"
#include "viewer/world_mirror.hpp"

namespace purview::viewer {

/// A frame is a tick that is kept. A reel is a run of frames that is compressed together, and can be read without
/// the others. page/recording.js reads the result.
class Capture {
public:
    Capture(const Engine& engine, RuleSetNamer name_of, Selection selection)
        : engine_{engine},
          catalog_{engine, std::move(name_of), selection.options()},
          selection_{std::move(selection)} {}

    [[nodiscard]] Catalog& catalog() { return catalog_; }

    /// One of these two must tell of every change to the engine.
    void before_call(const formats::Call& call);
    void after_unknown_calls();

    void after_evaluation(const Report& report);
    void after_tick(const Report& report);
    /// Once it is false, stop ticking.
    [[nodiscard]] bool wants_more() const;
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

    struct Finished {
        Page page;
        std::uint64_t frames = 0;
        std::vector<std::string> omissions;
    };

    /// Throws `InputError` if no tick was kept, or a player that was asked for is in none.
    [[nodiscard]] Finished finish(const std::string& title, bool run_goes_on) &&;

private:
    /// Since the last frame.
    struct Totals {
        PhaseTimes slowest;
        std::uint64_t entered = 0, exited = 0;
    };

    void count_events(const Report& report);
    void disclose_news(const Report& report);
    void add_frame(const Stats& stats);
    std::vector<IdentityId> add_views(const Selection::Plan& plan, std::uint64_t tick);
    void add_figures(const Stats& stats, float cell_size);
    /// The sample, and those that are `pinned`. Both lists ascend.
    [[nodiscard]] std::vector<IdentityId> sample_world(const Selection::Plan& plan,
                                                       const std::vector<IdentityId>& pinned) const;
    void add_rows(std::span<const Row> rows);
    void add_census(std::uint64_t sample, float cell_size);
    void ask_about(PlayerId player, const std::vector<IdentityId>& ids);
    void add_sentences(unsigned threads);
    void close_reel();
    [[nodiscard]] double bytes_allowed() const;
    [[nodiscard]] double bytes_used() const;

    const Engine& engine_;
    Catalog catalog_;
    Selection selection_;
    WorldMirror mirror_{engine_, catalog_};
    WorldTrack track_;
    LevelTrack level_{engine_, catalog_, selection_.options()};
    SentenceBook sentences_;
    RayBook rays_;
    Page page_;

    std::uint64_t ticks_ = 0, last_frame_tick_ = 0, frames_ = 0;
    std::map<PlayerId, News> news_;
    std::map<PlayerId, SeenBefore> seen_;
    /// Those of the frame being made that are yet to get their sentence.
    std::vector<SentenceBook::Pair> questions_;
    Totals totals_;
    /// A row of figures for each frame.
    Bytes timeline_;
    /// The first and the last frame of each player that was kept.
    std::map<PlayerId, std::pair<std::uint64_t, std::uint64_t>> stays_;
    bool is_full_ = false;

    std::vector<std::uint32_t> reel_ends_;
    /// The reel being made.
    Bytes world_, views_;
    std::uint32_t reel_frames_ = 0;
    std::size_t reel_rows_ = 0;
    /// How many frames the last census has served. It is 0 without one.
    std::uint64_t census_frames_ = 0;
};

}  // namespace purview::viewer
