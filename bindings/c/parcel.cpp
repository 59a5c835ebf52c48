#include "bindings/c/parcel.hpp"

namespace purview::c {
namespace {

constexpr std::size_t aligned_size(std::size_t bytes) {
    constexpr std::size_t unit = alignof(std::max_align_t);
    return (bytes + unit - 1) / unit * unit;
}

}  // namespace

void* Parcel::allocate(std::size_t bytes) {
    if (aligned_size(bytes) > spare_.size()) return add_block(bytes);
    return std::exchange(spare_, spare_.subspan(aligned_size(bytes))).data();
}

void* Parcel::add_block(std::size_t bytes) {
    // With this much over, most results fit in their first block.
    constexpr std::size_t spare = 512;
    auto* const block = new (::operator new(sizeof(Block) + aligned_size(bytes) + spare)) Block;
    if (last_ != nullptr) last_->next = block;
    last_ = block;
    auto* const room = reinterpret_cast<std::byte*>(block + 1);
    spare_ = {room + aligned_size(bytes), spare};
    return room;
}

const char* Parcel::text(std::string_view text) {
    auto* const copy = static_cast<char*>(allocate(text.size() + 1));
    copy[text.copy(copy, text.size())] = '\0';
    return copy;
}

purview_polygon Parcel::polygon(std::span<const Vec2> corners) {
    return {array(corners, [](Vec2 corner) { return pack(corner); }), corners.size()};
}

purview_reach_network Parcel::network(const ReachNetwork& network) {
    return {.struct_size = sizeof(purview_reach_network),
            .levels = array(network.levels, [&](const Polygon& level) { return polygon(level); }),
            .level_count = network.levels.size(),
            .plane = static_cast<purview_plane>(network.plane)};
}

}  // namespace purview::c

void purview_free(void* result) {
    using Block = purview::c::Parcel::Block;
    if (result == nullptr) return;
    for (Block* block = static_cast<Block*>(result) - 1; block != nullptr;)
        ::operator delete(std::exchange(block, block->next));
}
