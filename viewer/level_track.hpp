// Meshes, and what happens to occluders from frame to frame. page/level.js reads it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/trace/call.hpp"
#include "viewer/catalog.hpp"

namespace purview::viewer {

/// A mesh is stored once for the whole page, by its contents. A reel starts with every occluder, and then has only
/// their changes.
class LevelTrack {
public:
    LevelTrack(const Engine& engine, Catalog& catalog, const CaptureOptions& options);

    /// Before each call since the last frame, accepted or not.
    void note(const formats::Call& call);
    /// For changes that cannot be noted. Meshes are too large to read on every frame, so none may be redefined by them.
    void invalidate();

    /// `frame` counts from the start of the reel.
    void add_frame(std::uint32_t frame);
    /// Empty for a reel without occluders.
    [[nodiscard]] Bytes take_reel();
    [[nodiscard]] std::size_t reel_bytes() const { return reel_.size(); }

    [[nodiscard]] const RecordTable& meshes() const { return meshes_; }
    void add_omissions(std::vector<std::string>& omissions) const;

private:
    struct Placement {
        Occluder occluder;
        /// Its place in `meshes_`.
        std::uint32_t mesh = 0;

        bool operator==(const Placement&) const = default;
    };

    /// None if the page has no room for it.
    std::optional<std::uint32_t> mesh_place(MeshId id);
    std::optional<Placement> read(OccluderId id);
    /// Ascending ids whose placement differs from that of the last frame.
    std::vector<OccluderId> catch_up();
    void write(std::uint32_t frame, OccluderId id);

    const Engine& engine_;
    Catalog& catalog_;
    std::size_t most_mesh_bytes_;
    bool left_out_a_mesh_ = false;
    RecordTable meshes_;
    std::map<MeshId, std::optional<std::uint32_t>> mesh_places_;

    std::map<OccluderId, Placement> placements_;
    bool is_valid_ = false;
    std::vector<OccluderId> noted_;
    Bytes reel_;
};

}  // namespace purview::viewer
