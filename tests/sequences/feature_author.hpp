// The calls of the optional features in a random sequence.
#pragma once

#include <cstddef>
#include <vector>

#include "tests/sequences/picker.hpp"
#include "tests/sequences/script.hpp"

namespace purview::test {

/// Makes calls only for the features that the picker uses. Those that are options of other calls come from the picker.
class FeatureAuthor {
public:
    FeatureAuthor(Script& script, Picker& pick);

    /// Puts the features to use throughout a new world.
    void populate();
    /// Gives shapes and a facing to an identity that may just have been spawned.
    void furnish(IdentityId id);
    /// One random change.
    void change() { (this->*changes_[pick_.below(changes_.size())])(); }
    /// How often to `change`, on the scale of the author's weights. It is 0 if there is nothing to do.
    [[nodiscard]] std::size_t weight() const { return changes_.size(); }

private:
    using Change = void (FeatureAuthor::*)();

    struct Entry {
        Feature feature;
        Change change;
        std::size_t weight;
    };

    static const std::vector<Entry> repertoire;

    void populate_identities();
    void pause();
    void hand_off();
    void tie_to_parent();
    void edit_list();
    void evaluate_many();
    void evaluate_player();
    void set_space();
    void group_player();
    void group_identity();
    void share_vision();
    void set_viewpoint();
    void remove_viewpoint();
    void scale_player();
    void scale_identity();
    void set_budget();
    void set_report_options();
    void new_day() { script_.add_new_day(); }

    // feature_author_shapes.cpp
    void set_volumes();
    void set_reach();
    void set_surface();
    void set_camera();
    void move_possession();
    /// Empty for an unknown id.
    [[nodiscard]] ShapeInfo shapes_of(IdentityId id) const;

    // feature_author_links.cpp
    void set_facing();
    void set_facings();
    void link();
    void link_from(IdentityId id);
    void unlink();
    void add_rule_set();
    void remove_rule_set();

    // feature_author_sight.cpp
    void build_level();
    void change_mesh();
    void change_occluder();
    void ask_is_clear();
    void rebuild();

    // feature_author_updates.cpp
    void set_traffic() { weigh(pick_.subject()); }
    void set_bandwidth() { throttle(pick_.player()); }
    void set_focus();
    void mark_changed();
    void resend();
    void weigh(IdentityId id);
    void throttle(PlayerId player);
    /// Mostly one that the player sees.
    IdentityId seen_by(PlayerId player);

    void join(PlayerId player);
    void limit(PlayerId player);
    void look_around(PlayerId player);
    void scale(IdentityId id);
    void enrol(IdentityId id);
    IdentityJoinOptions join_options() { return {.gives_sight = pick_.chance(Feature::team_anchors, 0.5)}; }
    /// Now and then evaluates, and returns true: the caller then takes its change back, and the next tick must take
    /// back what the evaluation said.
    bool regret();

    Script& script_;
    const Reference& world_;
    Picker& pick_;
    std::vector<Change> changes_;
    /// Some have been removed.
    std::vector<RuleSetId> added_rule_sets_;
};

}  // namespace purview::test
