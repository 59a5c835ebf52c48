// A client's scene graph. It fails the test where a game engine would free a child with its parent.
#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "purview/ids.hpp"
#include "tests/support/catch.hpp"

namespace purview::test::recipes {

struct SceneGraph {
    void create(IdentityId object, std::optional<IdentityId> parent) {
        REQUIRE(parents.try_emplace(object).second);
        set_parent(object, parent);
    }

    void destroy(IdentityId object) {
        REQUIRE(std::ranges::none_of(parents, [&](const auto& node) { return node.second == object; }));
        REQUIRE(parents.erase(object) == 1);
    }

    void set_parent(IdentityId object, std::optional<IdentityId> parent) {
        REQUIRE((has(object) && (!parent || has(*parent))));
        parents[object] = parent;
    }

    [[nodiscard]] bool has(IdentityId object) const { return parents.contains(object); }

    std::map<IdentityId, std::optional<IdentityId>> parents;
};

}  // namespace purview::test::recipes
