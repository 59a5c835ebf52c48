// A sample of the world, from which cell sizes are chosen.
#pragma once

#include "core/arena.hpp"
#include "core/world.hpp"
#include "parallel/index/layout.hpp"
#include "parallel/view/audience.hpp"
#include "spatial/pages.hpp"
#include "spatial/shelf.hpp"

namespace purview::detail {

class Census {
public:
    Census(Arena& scratch, const World& world, const Pages& pages, Audience& audience);

    [[nodiscard]] Survey survey(RuleSetSlot rule_set, ScaleClass scale) const;

private:
    static std::uint32_t kind_of(RuleSetSlot rule_set, ScaleClass scale) {
        return (rule_set * 256U) + static_cast<std::uint8_t>(scale.exponent);
    }

    /// Sorted by kind, and with the same index where each is.
    Vector<std::uint32_t> kinds_;
    Vector<Site> members_;
    Vector<Site> anchors_;
    double weight_;
};

}  // namespace purview::detail
