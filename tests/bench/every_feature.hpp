// A small and restless scene that uses every key, so that the features meet each other.
#pragma once

#include "tests/bench/scene_text.hpp"

namespace purview::test {

/// Three spaces of eight players, which is few enough for the verifier to follow them all.
inline constexpr const char* every_feature_text = R"({
  "format": "purview-scene", "version": 1, "ticks": 60,
  "spaces": {"count": 3, "travel": 0.02},
  "world": {"extent": 90, "height": 4},
  "players": {"count": 8, "churn": 0.03, "arrival": {"share": 0.5, "ticks": 20}, "loading": 2, "budget": 6,
              "hand_off": {"share": 0.5, "seen": 150}, "scopes": {"share": 0.3, "range_scale": 1.5}},
  "groups": {"teams": {"count": 2, "share": 0.8, "share_vision": true, "watchers": 0.3, "churn": 0.05},
             "staff": {"share": 0.2, "first_id": 7},
             "couches": {"count": 3, "watchers": 0.2, "churn": 0.05,
                         "camera": {"viewport": [30, 20], "plane": "xz", "padding": 2, "smoothing": 0.3}}},
  "queries": [{"type": "within_sphere", "from": "gear", "share": 0.1, "radius": 12},
              {"type": "within_box", "from": "ships", "half_size": 9, "layer_mask": 1},
              {"type": "nearest", "from": "loot", "share": 0.05, "count": 5},
              {"type": "reach", "from": "avatars", "share": 0.3, "network": 1}],
  "evaluate": {"spawns": true, "teleports": true},
  "report": {"objects": true, "waking": true},
  "rule_sets": {
    "near": {"rules": [{"type": "distance", "distance": 14, "dead_zone": 2}], "linger": 2,
             "tiers": [{"distance": 5, "dead_zone": 1}, {"distance": 10, "dead_zone": 2}]},
    "team": {"rules": [{"type": "same_group"}, {"type": "distance", "distance": 8, "layer_mask": 2, "axes": "xz"}],
             "tiers": [{"distance": 30}], "children_inherit": false},
    "walled": {"rules": [{"type": "any_of", "rules": [{"type": "distance", "distance": 25},
                                                      {"type": "in_group", "group": 8}]}],
               "line_of_sight": {"tile": 3, "walls": 0.2}, "linger": 1},
    "public": {"rules": [{"type": "all_of", "rules": [{"type": "same_space"},
                                                      {"type": "not", "rule": {"type": "in_group", "group": 7}}]}]},
    "shaped": {"rules": [{"type": "volume", "dead_zone": 2}, {"type": "reach", "level": 1, "dead_zone": 2}]},
    "framed": {"rules": [{"type": "camera", "dead_zone": 2, "layer_mask": 2}]},
    "private": {"rules": [{"type": "never"}]},
    "cloaked": {"rules": [{"type": "never"}], "children_inherit": false}
  },
  "default_rule_set": "near",
  "clusters": {"camps": {"count": 2, "radius": 15}},
  "populations": {
    "avatars": {"per_player": 1, "groups": "teams", "rule_set": "team", "components": [{"share": 0.5}], "churn": 0.02,
                "placement": {"clusters": "camps", "squad": 4}, "movement": {"speed": 2, "teleport": 0.03},
                "reach": [{"plane": "xz", "levels": [[[0, 0], [4, 0], [0, 4]], [[-9, -9], [0, -2], [9, -9], [0, 12]]]},
                          {"levels": [[[-6, -1], [6, -1], [0, 3]]]}]},
    "cameras": {"per_player": 1, "viewpoints": true, "layer": 1, "movement": {"share": 0.7, "speed": 2}, "churn": 0.05},
    "drones": {"per_player": 1, "owners": {"from": 0.25, "to": 0.75}, "viewpoints": true, "lends": true,
               "movement": {"speed": 2}},
    "armour": {"parent": {"population": "avatars", "per_parent": 1, "same_owner": true, "follows_parent": true},
               "components": [{"anchor": true}], "churn": 0.1},
    "bags": {"parent": {"population": "avatars", "per_parent": 1, "same_owner": true, "unplaced": true},
             "rule_set": "private"},
    "items": {"parent": {"population": "bags", "per_parent": 1, "same_owner": true, "unplaced": true}},
    "arrows": {"per_player": 1, "anchor": false, "components": [{"anchor": true}], "movement": {"speed": 5}},
    "fletching": {"parent": {"population": "arrows", "per_parent": 1, "same_owner": true, "unplaced": true}},
    "buses": {"per_player": 1, "owners": {"to": 0.25}, "movement": {"speed": 2}, "range_scale": 0.5,
              "components": [{}, {"rule_set": "cloaked"}], "reveals": {"share": 0.2, "ticks": 2, "tree": true}},
    "passengers": {"per_player": 1, "owners": {"from": 0.5},
                   "parent": {"population": "buses", "squad": 2, "reparent": 0.05, "unplaced": true,
                              "reveals_ancestors": true}},
    "gear": {"parent": {"population": "avatars", "per_parent": 2, "same_owner": true, "follows_parent": true,
                        "survives_parent": true}, "anchor": false, "groups": "teams"},
    "pets": {"count": 6, "parent": {"population": "gear", "offset": 3, "reparent": 0.1, "survives_parent": true}},
    "ships": {"count": 4, "rule_set": "cloaked", "movement": {"speed": 2}, "churn": 0.03,
              "components": [{"share": 0.5}]},
    "decks": {"parent": {"population": "ships", "per_parent": 2, "follows_parent": true}, "churn": 0.02},
    "riders": {"per_player": 1, "churn": 0.02,
               "parent": {"population": "decks", "reparent": 0.05, "follows_parent": true, "reveals_ancestors": true}},
    "mobs": {"count": 60, "movement": {"share": 0.6, "speed": 1.5}, "churn": 0.02,
             "components": [{"share": 0.3, "rule_set": "walled"}], "reveals": {"share": 0.03, "ticks": 3, "tree": true},
             "lists": {"share": 0.2, "whitelist": 1, "blacklist": 3, "edits": 0.2, "tree": true}},
    "loot": {"count": 30, "parent": {"population": "mobs", "offset": 6, "reparent": 0.05, "survives_parent": true}},
    "flags": {"count": 4, "groups": "teams", "rule_set": "team", "reveals": {"share": 0.1, "ticks": 1}},
    "towers": {"count": 3, "range_scale": 2.5, "components": [{}], "churn": 0.02},
    "rooms": {"count": 8, "rule_set": "shaped", "movement": {"share": 0.5, "speed": 1}, "churn": 0.02,
              "components": [{"share": 0.5}], "surface": {"min": [-4, 0], "max": [4, 1]},
              "volumes": [{"sphere": {"center": [6, 0, 0], "radius": 4}},
                          {"box": {"half_size": [8, 3, 2], "rotation": [0.1, 0.5, 0.2, 1]}}]},
    "props": {"count": 20, "rule_set": "framed", "movement": {"share": 0.3, "speed": 1}},
    "signs": {"count": 2, "rule_set": "public", "churn": 0.05}
  }})";

inline bench::Scene every_feature() { return parse_scene(every_feature_text); }

}  // namespace purview::test
