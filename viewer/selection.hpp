// Chooses what fits into a page, and keeps account of what does not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "viewer/options.hpp"

namespace purview::viewer {

/// Which identities get a sentence for each player, in one frame.
enum class Explains : std::uint8_t { all, surroundings, events };

/// It decides tick by tick, because a trace is read only once.
class Selection {
public:
    /// `expected_ticks` is the length of the run, as well as it is known.
    Selection(CaptureOptions options, std::uint64_t expected_ticks);

    [[nodiscard]] const CaptureOptions& options() const { return options_; }
    [[nodiscard]] bool is_frame(std::uint64_t tick) const;

    /// A player stays chosen for as long as it is present, and free places go to the lowest ids. Among many players,
    /// those who are idle count as absent.
    void choose_players(std::vector<PlayerId> present, const std::function<bool(PlayerId)>& is_idle,
                        std::size_t identities);
    /// They ascend.
    [[nodiscard]] const std::vector<PlayerId>& players() const { return chosen_; }

    struct Plan {
        /// One in so many identities is kept, besides those around the chosen players.
        std::uint64_t sample = 1;
        Explains explains = Explains::all;
        /// How many objects count as around a player.
        std::size_t nearest = 0;

        [[nodiscard]] bool samples(IdentityId id) const;
    };

    /// Call it once for each frame, after `choose_players`. A frame that stands alone cannot borrow earlier sentences.
    Plan plan_frame(std::size_t identities, bool stands_alone);
    /// For a frame that does not explain all. The more it took, the longer until surroundings are explained again.
    void count_sentences(std::size_t sentences) { sentences_owed_ += sentences; }

    /// One sentence for each thing that was left out, with the flag that brings it back.
    [[nodiscard]] std::vector<std::string> omissions(std::uint64_t last_tick, bool run_goes_on) const;
    /// Those of `CaptureOptions::named_players` that were in no frame.
    [[nodiscard]] const std::set<PlayerId>& never_present() const { return never_present_; }

private:
    [[nodiscard]] std::uint64_t frames_planned() const;
    [[nodiscard]] std::uint64_t sentences_a_frame() const;
    [[nodiscard]] std::uint64_t places_for_players(std::size_t identities) const;
    [[nodiscard]] std::uint64_t sample_for(std::size_t identities) const;
    void add_omitted_ticks(std::uint64_t last_tick, bool run_goes_on, std::vector<std::string>& notes) const;

    CaptureOptions options_;
    std::uint64_t expected_frames_ = 0, frames_ = 0;
    std::vector<PlayerId> chosen_;
    std::set<PlayerId> never_present_;
    /// On this tick: those who were not passed over as idle, and those who were.
    std::size_t present_ = 0, idle_ = 0;
    bool idle_were_left_out_ = false;

    /// From the frames that left out the most.
    std::size_t worst_present_ = 0, worst_chosen_ = 0, worst_identities_ = 0, worst_nearest_ = 0;
    std::uint64_t frames_explained_in_part_ = 0, frames_of_events_ = 0;
    /// How far those sentences are ahead of their allowance.
    std::uint64_t sentences_owed_ = 0;
};

}  // namespace purview::viewer
