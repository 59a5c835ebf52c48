// A simulated client. It knows only what it is sent, and throws if that would break its scene graph.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <purview/purview.hpp>
#include <set>
#include <span>

namespace shooter {

using purview::IdentityId;

/// What the server sends with an object that appears.
struct Spawn {
    IdentityId object;
    std::optional<IdentityId> parent;
    purview::Vec3 position;
};

class Client {
public:
    struct Node {
        std::optional<IdentityId> parent{};
        std::size_t children = 0;
        /// It counts only for a root.
        purview::Vec3 position{};
    };

    /// `spawns` has an entry for each of `delta.appeared`.
    void receive(const purview::PlayerDelta& delta, std::span<const Spawn> spawns);
    void receive_update(IdentityId object, purview::Vec3 position);

    [[nodiscard]] const std::set<IdentityId>& identities() const { return identities_; }
    /// By each object's first identity.
    [[nodiscard]] const std::map<IdentityId, Node>& scene() const { return scene_; }

private:
    void set_parent(IdentityId object, std::optional<IdentityId> parent);

    std::set<IdentityId> identities_;
    std::map<IdentityId, Node> scene_;
};

/// Throws unless `holds`.
void require(bool holds, const char* fault, IdentityId id);

}  // namespace shooter
