#include "engine/evaluator.hpp"

#include <algorithm>
#include <functional>

#include "core/listings.hpp"
#include "engine/candidates.hpp"

namespace purview::detail {

Evaluator::Evaluator(Pool& pool, Index& index, Players& players, ViewEditor& editor, NearbyPlayers& nearby)
    : index_{index},
      players_{players},
      world_{players.inputs.world},
      editor_{editor},
      nearby_{nearby},
      output_{std::make_unique<Output>(pool)},
      sight_{pool, players.inputs},
      events_{pool},
      writer_{pool, world_, players.inputs.rulebook.kernels()},
      roots_{&pool},
      heads_{&pool},
      players_found_{&pool},
      interests_{&pool},
      queue_{&pool},
      decided_{&pool},
      changes_{&pool},
      spare_{&pool} {}

bool Evaluator::open(PlayerSlot player) {
    PlayerViews& views = players_.views;
    views.refresh_anchors(player);
    const bool has_team_moved = players_.teams.refresh_for(player);
    world_.groups().for_each_camera(player, [&](GroupSlot group) { players_.cameras.refresh(group); });
    sight_.open(player, views.view(player));
    // What a link or a line of sight holds depends on more than its own page.
    const Rulebook& rulebook = players_.inputs.rulebook;
    if (world_.links().any() || rulebook.sightlines().has_changes() || !rulebook.with_raycasts().empty()) return false;
    return !has_team_moved && (views.reasons(player) & ~(wake::rechecks | wake::updates)) == 0;
}

template <class Decide>
Report Evaluator::report(Decide decide) {
    std::erase_if(players_found_, [&](PlayerSlot player) {
        return !world_.is_present(player) || players_.views.view(player).is_suspended;
    });
    sort_unique(players_found_, [&](PlayerSlot player) { return world_.player_ids()[player]; });
    Arena& output = output_->arena;
    output.reset();
    writer_.begin(output);
    const std::span<PlayerDelta> deltas = output.array<PlayerDelta>(players_found_.size());
    std::size_t count = 0;
    for (const PlayerSlot player : players_found_) {
        events_.clear();
        editor_.take_despawns(player, events_);
        decide(player, open(player));
        for (const auto& [slot, before, now] : changes_) {
            const Program& program = players_.inputs.rulebook[world_.identity(slot).rule_set];
            events_.add_change(slot, before, now, !program.tiers.empty());
            editor_.set_state(player, slot, now);
        }
        const auto sees = [&](Slot slot) { return editor_.state_of(player, slot).seen; };
        if (ViewExtras* const extras = players_.views.view(player).extras.get())
            find_new_parents(world_, *extras, events_, sees);
        if (events_.empty()) continue;
        const bool whole_objects = players_.report_options.objects;
        if (whole_objects) find_whole_objects(world_, events_, sees);
        players_.visible.apply(
            player, *std::construct_at(&deltas[count++], writer_.write(player, events_, whole_objects)), spare_);
    }
    const Waking::Outcome outcome = players_.waking.report(output);
    return {deltas.first(count), outcome.woke, outcome.slept, std::exchange(sight_.viewer.failure, {})};
}

Report Evaluator::evaluate(std::span<const Slot> identities, PlayerSlot player) {
    index_.overlay.catch_up();
    const Hierarchy& hierarchy = world_.hierarchy();
    roots_.clear();
    for (const Slot slot : identities) roots_.push_back(hierarchy.root(hierarchy.head(slot)));
    sort_unique(roots_);
    if (world_.links().any()) add_needed_roots();

    interests_.clear();
    for (const Slot root : roots_) {
        const bool large = is_large(root);
        players_found_.assign(player == none ? 0 : 1, player);
        if (player == none) find_players(root, large);
        for (const PlayerSlot interested : players_found_) interests_.push_back({interested, root, large});
    }
    sort_unique(interests_);

    players_found_.assign(player == none ? 0 : 1, player);
    if (player == none) editor_.take_owed_players(players_found_);
    for (const Interest& interest : interests_) players_found_.push_back(interest.player);
    return report([&](PlayerSlot each, bool is_unchanged) {
        decide_trees(std::ranges::equal_range(interests_, each, {}, &Interest::player), is_unchanged);
    });
}

Report Evaluator::evaluate_player(PlayerSlot player) {
    index_.overlay.catch_up();
    players_found_.assign(1, player);
    return report([&](PlayerSlot /*player*/, bool /*is_unchanged*/) {
        heads_.clear();
        list_candidates(players_.inputs, players_.views.view(player), sight_.viewer, false, heads_);
        decide_objects(true);
    });
}

void Evaluator::add_needed_roots() {
    const Hierarchy& hierarchy = world_.hierarchy();
    for (std::size_t index = 0, asked = roots_.size(); index < asked; ++index) {
        hierarchy.for_each_identity(roots_[index], [&](Slot slot) {
            for (const auto& link : world_.links().of(slot))
                roots_.push_back(hierarchy.root(hierarchy.head(link.target)));
        });
    }
    sort_unique(roots_);
}

bool Evaluator::is_large(Slot root) const {
    constexpr std::size_t most_objects = 64;
    std::size_t objects = 1;
    world_.hierarchy().walk(
        root, [&](Slot head) { return (objects += world_.hierarchy().child_count(head)) <= most_objects; });
    return objects > most_objects;
}

// Something can enter only for one who sees the root or comes to. And only what has a new parent, or was handed off,
// can be seen without it.
void Evaluator::find_players(Slot root, bool large) {
    const Hierarchy& hierarchy = world_.hierarchy();
    const auto add_observers = [&](Slot slot) {
        players_.observers.for_each_candidate(slot, [&](PlayerSlot player) {
            if (editor_.state_of(player, slot).seen) players_found_.push_back(player);
        });
    };
    nearby_.find(root, players_found_);
    hierarchy.for_each_component(root, [&](Slot slot) {
        for (const Slot source : world_.links().sources(slot)) {
            nearby_.find(hierarchy.head(source), players_found_);
            for_each_player_named_above(world_, source, [&](PlayerSlot player) { players_found_.push_back(player); });
            // Those who have its dead zones, which may be its wearer's.
            for (Slot worn = source; worn != none; worn = world_.moving_wearer(worn)) add_observers(worn);
        }
    });
    if (!large) {
        hierarchy.for_each_identity(root, add_observers);
        return;
    }
    hierarchy.for_each_component(root, add_observers);
    for (const Slot slot : world_.touched()) {
        if (world_.identity(slot).alive() && hierarchy.root(hierarchy.head(slot)) == root) add_observers(slot);
    }
    players_found_.insert(players_found_.end(), editor_.handed_off().begin(), editor_.handed_off().end());
}

void Evaluator::decide_trees(std::span<const Interest> interests, bool is_unchanged) {
    const Hierarchy& hierarchy = world_.hierarchy();
    const bool any_large = std::ranges::any_of(interests, &Interest::is_large);
    const auto is_outside = [&](Slot head) {
        return !std::ranges::binary_search(interests, hierarchy.root(head), {}, &Interest::root);
    };
    // If a parent comes or goes, children that have not changed may too.
    for (bool only_changed = is_unchanged && any_large;; only_changed = false) {
        heads_.clear();
        if (any_large) {
            list_candidates(players_.inputs, players_.views.view(sight_.viewer.player), sight_.viewer, only_changed,
                            heads_);
            std::erase_if(heads_, is_outside);
        }
        for (const Interest& interest : interests) {
            if (!interest.is_large)
                hierarchy.for_each_object(interest.root, [&](Slot head) { heads_.push_back(head); });
        }
        if (!decide_objects(any_large && !only_changed) || !only_changed) return;
    }
}

bool Evaluator::decide_objects(bool reaches) {
    const Hierarchy& hierarchy = world_.hierarchy();
    changes_.clear();
    decided_.clear();
    queue_.clear();
    for (const Slot head : heads_) queue_.emplace_back(hierarchy.depth(head), head);
    std::ranges::make_heap(queue_, std::greater{});
    const auto reach = [&](Slot slot) {
        // One that was touched may have another parent now, and is a candidate anyway.
        if (world_.routes()[slot].has(Route::touched)) return;
        queue_.emplace_back(hierarchy.depth(hierarchy.head(slot)), hierarchy.head(slot));
        std::ranges::push_heap(queue_, std::greater{});
    };

    bool has_parent_changed = false;
    for (Slot previous = none; !queue_.empty();) {
        std::ranges::pop_heap(queue_, std::greater{});
        const auto [depth, head] = queue_.back();
        queue_.pop_back();
        if (std::exchange(previous, head) == head) continue;
        const bool visible = decide_object(head);
        if (hierarchy.child_count(head) == 0) continue;
        has_parent_changed = has_parent_changed || visible != is_visible(head);
        decided_.push_back({{depth, head}, visible});
        for (const Slot child : reaches&& visible ? index_.lanes.reached_from(head) : std::span<const Slot>{}) {
            const Place place = index_.lanes.place_of(child);
            index_.pages[page_of(place)].for_each_member(lane_of(place), reach);
        }
    }
    return has_parent_changed;
}

bool Evaluator::is_visible(Slot head) {
    const std::pair key{world_.hierarchy().depth(head), head};
    const auto found = std::ranges::lower_bound(decided_, key, {}, [](const auto& entry) { return entry.first; });
    if (found != decided_.end() && found->first == key) return found->second;
    return editor_.sees_any(sight_.viewer.player, head);
}

bool Evaluator::decide_object(Slot head) {
    const Rulebook& rulebook = players_.inputs.rulebook;
    const Slot parent = world_.hierarchy().parent(head);
    bool is_hidden = parent != none && !is_visible(parent);
    const auto state_of = [&](Slot slot) { return editor_.state_of(sight_.viewer.player, slot); };
    const InDeadZone in_dead_zone = [&](Slot slot) { return dead_zone_state(world_, slot, state_of).seen; };
    bool visible = false;
    world_.hierarchy().for_each_component(head, [&](Slot slot) {
        const PairState before = state_of(slot);
        const PairState zones =
            before.seen || !world_.identity(slot).arriving ? before : dead_zone_state(world_, slot, state_of);
        Decision decision =
            is_hidden ? Decision{} : decide(rulebook, sight_.viewer, slot, before, in_dead_zone, Occasion::evaluation);
        // Only a tick can tell whether a cap has room.
        if (slot == head && !before.seen && is_counted(rulebook, sight_.viewer, head, decision.reason)) {
            is_hidden = true;
            decision = {};
        }
        const bool seen = is_seen(decision.reason);
        const PairState now{seen, seen, seen ? decide_tier(rulebook, sight_.viewer, slot, zones) : std::uint8_t{0},
                            decision.lingered};
        if ((seen || before.seen) && now != before) changes_.push_back({slot, before, now});
        visible = visible || seen;
    });
    return visible;
}

}  // namespace purview::detail
