// Every identity's row, kept from frame to frame, so that a frame reads back only what a trace's calls have touched.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "formats/trace/call.hpp"
#include "viewer/catalog.hpp"
#include "viewer/world_track.hpp"

namespace purview::viewer {

/// Asks the engine what a row holds.
Row read_row(IdentityId id, const IdentityInfo& info, Catalog& catalog);

/// It knows two rules of the engine. A call about an identity changes nothing outside that identity's object and the
/// objects below it. And a child that has once gone along with its parent does so until a call is about it.
class WorldMirror {
public:
    WorldMirror(const Engine& engine, Catalog& catalog) : engine_{engine}, catalog_{catalog} {}

    /// Before each call since the last `rows`, accepted or not.
    void note(const formats::Call& call);
    /// For changes that cannot be noted. The next `rows` reads the whole world.
    void invalidate();

    /// They ascend by number, and last until the next call.
    [[nodiscard]] const std::vector<Row>& rows();

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    /// A component hangs from its object's first identity, and that from its parent's. Links are the catalog's numbers.
    struct Node {
        IdentityId id;
        std::optional<PlayerId> owner;
        std::uint32_t host = none, first_below = none, previous = none, next = none;
        /// Its place in `rows_`.
        std::uint32_t row = none;
        bool is_component = false, follows = false;
        /// Whether it is to be read again, or has been given its place in this frame.
        bool is_stale = false;
    };

    /// The first identity of its object, if it exists now.
    void add_object(IdentityId id, std::vector<IdentityId>& ids) const;
    [[nodiscard]] std::uint32_t object_of(IdentityId id) const;
    Node& node_at(std::uint32_t number);
    void link(std::uint32_t number, std::uint32_t host);
    void unlink(std::uint32_t number);

    std::vector<IdentityId> take_stale();
    void read_again(const std::vector<IdentityId>& ids);
    void follow_moves();
    void place(std::uint32_t number, Vec3 position, std::vector<std::uint32_t>& unsure);

    const Engine& engine_;
    Catalog& catalog_;
    std::vector<Node> nodes_;
    /// The second is room for making the first anew.
    std::vector<Row> rows_, spare_rows_;

    bool is_valid_ = false;
    std::vector<command::SetPosition> moved_;
    std::vector<IdentityId> changed_;
    std::vector<PlayerId> departed_;
};

}  // namespace purview::viewer
