// The identities that share a lane: an object, and the parts that go with it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/hints.hpp"
#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/ids.hpp"

namespace purview::detail {

/// With all that writing a delta needs, so that this costs one cache miss for the lane and none for an identity.
struct Member {
    IdentityId id;
    Slot slot = none;
    std::uint16_t depth = 0, order = 0;
};

/// Never changes once it is made. The members stand object by object, each led by its head, and parents first.
class alignas(Member) Bundle {
public:
    static Bundle* create(Pool& pool, std::span<const Member> members) {
        auto* const bundle = new (pool.allocate(bytes_for(members.size()), alignof(Bundle))) Bundle;
        std::uninitialized_copy_n(members.data(), members.size(), reinterpret_cast<Member*>(bundle + 1));
        bundle->size_ = static_cast<std::uint32_t>(members.size());
        for (const Member& member : members) bundle->objects_ += member.order == 0 ? 1 : 0;
        return bundle;
    }
    void destroy(Pool& pool) { pool.deallocate(this, bytes_for(size_), alignof(Bundle)); }

    [[nodiscard]] std::span<const Member> members() const { return {reinterpret_cast<const Member*>(this + 1), size_}; }
    [[nodiscard]] std::uint32_t objects() const { return objects_; }

private:
    static std::size_t bytes_for(std::size_t members) { return sizeof(Bundle) + (members * sizeof(Member)); }

    std::uint32_t size_ = 0, objects_ = 0;
};

/// Starts loading a small bundle, or the start of a large one. It may be null.
inline void prefetch_members(const Bundle* bundle) { prefetch_range(bundle, 2 * cache_line); }

}  // namespace purview::detail
