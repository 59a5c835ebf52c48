// A rule set, as the ways in which a baseline finds the identities that pass it.
#pragma once

#include <vector>

#include "bench/baselines/range.hpp"
#include "purview/rules.hpp"

namespace purview::bench::baseline {

struct Rules {
    /// For the identities with that range scale. Throws `Unsupported`.
    Rules(RuleSet rule_set, float scale, IndexMaker make_index);

    void insert(Space space, Point point);
    void erase(Space space, Slot slot);

    RuleSet source;
    /// Whether it passes for everyone, for those who share a group, and for those with an anchor in the space.
    bool open = false, by_group = false, by_space = false;
    std::vector<Range> ranges;
    /// With `open`, its heads; and with `by_space`, those in each space.
    std::vector<Slot> everywhere;
    std::vector<std::vector<Slot>> in_space;
};

}  // namespace purview::bench::baseline
