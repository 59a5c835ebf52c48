#include "core/chunks.hpp"

#include <algorithm>
#include <bit>

namespace purview::detail {

// In braces, the pool would become an element.
Chunks::Chunks(Pool& pool, const Kind& kind) : starts_(&pool), sizes_(&pool), kind_{kind} {}

Chunks::~Chunks() { clear(); }

std::size_t Chunks::capacity(std::size_t chunk, std::size_t size) const {
    if (size == 0) return 0;
    return chunk == 0 ? std::bit_ceil(size) : kind_.chunk_size;
}

void Chunks::release(std::size_t chunk, void* move_to) {
    if (sizes_[chunk] == 0) return;
    kind_.move_out(starts_[chunk], sizes_[chunk], move_to);
    memory().deallocate(starts_[chunk], capacity(chunk, sizes_[chunk]) * kind_.bytes, kind_.alignment);
}

void Chunks::extend(std::size_t index) {
    // A few at a time, so that no call touches a whole chunk's pages.
    constexpr std::size_t step = 32;
    const std::size_t chunk = index / kind_.chunk_size, within = index % kind_.chunk_size;
    // In this order, in case memory runs out in between.
    if (chunk >= starts_.size()) starts_.resize(chunk + 1);
    if (chunk >= sizes_.size()) sizes_.resize(chunk + 1);

    const std::size_t old_size = sizes_[chunk], room = capacity(chunk, within + 1);
    if (room > capacity(chunk, old_size)) {
        void* const larger = memory().allocate(room * kind_.bytes, kind_.alignment);
        release(chunk, larger);
        starts_[chunk] = larger;
    }
    const std::size_t new_size = std::min(within + step, room);
    kind_.construct(static_cast<std::byte*>(starts_[chunk]) + (old_size * kind_.bytes), new_size - old_size, memory());
    sizes_[chunk] = static_cast<std::uint32_t>(new_size);
    end_ = std::max(end_, index - within + new_size);
}

void Chunks::clear() {
    for (std::size_t chunk = 0; chunk < sizes_.size(); ++chunk) release(chunk, nullptr);
    end_ = 0;
    starts_.clear();
    sizes_.clear();
}

}  // namespace purview::detail
