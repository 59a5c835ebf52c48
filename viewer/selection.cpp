#include "viewer/selection.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "formats/figures.hpp"

namespace purview::viewer {

using formats::counted, formats::grouped;

namespace {

/// For a whole page. It sets how long a capture takes, and much of the page's size.
constexpr std::uint64_t sentence_allowance = 16'000'000;
/// For a page that cannot have them all. It keeps the capture of a long match near the time of its replay.
constexpr std::uint64_t allowance_in_part = 500'000;
/// Players beyond the fewest are not worth a long wait.
constexpr std::uint64_t allowance_for_more_players = 5'000'000;
/// A short run may not spend it all at once: the first sentence of a pair costs far more than a later one.
constexpr std::uint64_t fewest_frames_planned = 16;
/// Where fewer than `fewest_full_players` could have every sentence, `partial_players` have the near ones.
constexpr std::uint64_t fewest_full_players = 3, partial_players = 8, most_default_players = 256;
/// Among so few, a player without anchors may be the very bug that is being looked for.
constexpr std::uint64_t most_idle_players = 16;
constexpr std::uint64_t fewest_nearest = 200, most_nearest = 3'000;

}  // namespace

Selection::Selection(CaptureOptions options, std::uint64_t expected_ticks)
    : options_{std::move(options)}, never_present_{options_.named_players.begin(), options_.named_players.end()} {
    options_.named_players.assign(never_present_.begin(), never_present_.end());
    const std::uint64_t last = std::min(expected_ticks, options_.last_tick);
    if (last >= options_.first_tick) expected_frames_ = ((last - options_.first_tick) / options_.every) + 1;
}

bool Selection::is_frame(std::uint64_t tick) const {
    return tick >= options_.first_tick && (tick - options_.first_tick) % options_.every == 0;
}

/// It grows once a run has outlasted what was expected, so that the sentences add up ever more slowly.
std::uint64_t Selection::frames_planned() const { return std::max(expected_frames_, frames_ + 1); }

std::uint64_t Selection::sentences_a_frame() const {
    return sentence_allowance / std::max(frames_planned(), fewest_frames_planned);
}

std::uint64_t Selection::sample_for(std::size_t identities) const {
    const std::uint64_t most = options_.identities.value_or(100'000);
    return identities <= most ? 1 : ((identities - 1) / most) + 1;
}

std::uint64_t Selection::places_for_players(std::size_t identities) const {
    if (options_.players) return *options_.players;
    const std::uint64_t each = std::max<std::uint64_t>(identities, 1), in_full = sentences_a_frame() / each;
    if (in_full < fewest_full_players) return partial_players;
    const std::uint64_t quickly = allowance_for_more_players / frames_planned() / each;
    return std::clamp(std::min(in_full, quickly), fewest_full_players, most_default_players);
}

void Selection::choose_players(std::vector<PlayerId> present, const std::function<bool(PlayerId)>& is_idle,
                               std::size_t identities) {
    const bool are_named = !options_.named_players.empty();
    const std::uint64_t places = places_for_players(identities);
    const bool are_many = present.size() > (options_.players ? places : std::min(places, most_idle_players));
    const bool drops_idle = !are_named && are_many && !std::ranges::all_of(present, is_idle);
    idle_ = drops_idle ? std::erase_if(present, is_idle) : 0;
    present_ = present.size();
    std::vector<PlayerId> staying, others;
    std::ranges::set_intersection(present, are_named ? options_.named_players : chosen_, std::back_inserter(staying));
    chosen_ = std::move(staying);
    if (are_named || chosen_.size() >= places) return;
    std::ranges::set_difference(present, chosen_, std::back_inserter(others));
    others.resize(std::min<std::uint64_t>(others.size(), places - chosen_.size()));
    chosen_.insert(chosen_.end(), others.begin(), others.end());
    std::ranges::sort(chosen_);
}

bool Selection::Plan::samples(IdentityId id) const {
    // A sparser sample is part of a denser one, so that the picture holds still as the world grows.
    std::uint64_t hash = id.value * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
    return hash <= no_limit / sample;
}

Selection::Plan Selection::plan_frame(std::size_t identities, bool stands_alone) {
    Plan plan{.sample = sample_for(identities)};
    const std::uint64_t each = sentences_a_frame() / std::max<std::size_t>(chosen_.size(), 1);
    // The slack lets a world grow after its players were chosen.
    const bool explains_all = options_.explained ? *options_.explained >= identities
                                                 : identities / plan.sample <= std::max(2 * each, fewest_nearest);
    const std::uint64_t allowance = allowance_in_part / frames_planned();
    // In a sampled world the nearest are also all that the map has in full, so there are more of them.
    const std::uint64_t nearest = plan.sample > 1 ? each : allowance / std::max<std::size_t>(chosen_.size(), 1);
    plan.nearest =
        options_.explained && !explains_all ? *options_.explained : std::clamp(nearest, fewest_nearest, most_nearest);
    if (!explains_all) {
        sentences_owed_ -= std::min(sentences_owed_, allowance);
        const bool is_due = sentences_owed_ == 0 || stands_alone || options_.explained;
        plan.explains = is_due ? Explains::surroundings : Explains::events;
        // A debt is paid off within a reel or not at all, or else it could grow for ever.
        if (is_due) sentences_owed_ = 0;
    }
    ++frames_;
    idle_were_left_out_ = idle_were_left_out_ || idle_ != 0;
    for (const PlayerId player : chosen_) never_present_.erase(player);
    if (present_ - chosen_.size() > worst_present_ - worst_chosen_) {
        worst_present_ = present_;
        worst_chosen_ = chosen_.size();
    }
    worst_identities_ = std::max(worst_identities_, identities);
    if (!explains_all && !chosen_.empty()) {
        if (plan.explains == Explains::events) ++frames_of_events_;
        worst_nearest_ = frames_explained_in_part_++ == 0 ? plan.nearest : std::min(worst_nearest_, plan.nearest);
    }
    return plan;
}

void Selection::add_omitted_ticks(std::uint64_t last_tick, bool run_goes_on, std::vector<std::string>& notes) const {
    if (options_.first_tick > 1) {
        notes.push_back("Ticks before " + grouped(options_.first_tick) + " are left out. --from sets the first.");
    }
    if (options_.every > 1) {
        notes.push_back("Only 1 tick in " + grouped(options_.every) +
                        " is shown, with the events since the one before. --every 1 shows all.");
    }
    if (!run_goes_on) return;
    const std::string cut = "Ticks after " + grouped(last_tick) + " are left out";
    if (options_.last_tick - last_tick < options_.every) {
        notes.push_back(cut + ". --to sets the last.");
    } else {
        notes.push_back(cut + ", because the page is full. --from " + std::to_string(last_tick + 1) +
                        " shows what follows, --every N skips ticks, and --size MB allows a larger page.");
    }
}

std::vector<std::string> Selection::omissions(std::uint64_t last_tick, bool run_goes_on) const {
    std::vector<std::string> notes;
    if (worst_present_ > worst_chosen_) {
        notes.push_back("Players are left out: " + grouped(worst_chosen_) + " of " + grouped(worst_present_) +
                        " can be picked at a time. --player ID names the ones to keep, and --players N keeps more.");
    }
    if (idle_were_left_out_) {
        notes.emplace_back(
            "Players are left out while they have no identity, viewpoint, group or event. --players all keeps them.");
    }
    if (const std::uint64_t sample = sample_for(worst_identities_); sample > 1) {
        notes.push_back(
            "Identities are left out: of " + grouped(worst_identities_) +
            ", the map has those around the kept players and 1 in " + grouped(sample) +
            " of the rest. The heat map counts them all, every few ticks. --identities all keeps them all.");
    }
    if (frames_explained_in_part_ != 0) {
        notes.push_back("Sentences are left out on " + counted(frames_explained_in_part_, "tick") +
                        ": a player has them for what it sees, owns or just lost, and for about " +
                        counted(worst_nearest_, "object") + " around its anchors. --explain all keeps them all.");
    }
    if (frames_of_events_ != 0) {
        notes.push_back("On " + counted(frames_of_events_, "tick") +
                        " of those, only what entered or left has a new sentence, and the rest shows its last. "
                        "--explain N renews them on every tick.");
    }
    add_omitted_ticks(last_tick, run_goes_on, notes);
    return notes;
}

}  // namespace purview::viewer
