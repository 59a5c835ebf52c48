// A sample of the world, from which cell sizes are chosen.
#pragma once

#include <functional>
#include <optional>

#include "core/arena.hpp"
#include "core/world.hpp"
#include "parallel/audience/audience.hpp"
#include "parallel/index/layout.hpp"
#include "spatial/pages.hpp"
#include "spatial/shelf.hpp"

namespace purview::detail {

class Census {
public:
    /// None for an identity that needs no cells.
    using KeyFor = std::function<std::optional<ShelfKey>(Slot)>;

    Census(Arena& scratch, const World& world, const Pages& pages, Audience& audience, const KeyFor& key_for);

    /// Of the identities with that key, in all spaces.
    [[nodiscard]] Survey survey(const ShelfKey& key) const;

private:
    /// Sorted by kind, and with the same index where each is.
    Vector<std::uint32_t> kinds_;
    Vector<Site> members_;
    Vector<Site> anchors_;
    double weight_;
};

}  // namespace purview::detail
