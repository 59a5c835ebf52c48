// Measurements from a team's anchors, kept so that they are made once and not once a member.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/hints.hpp"
#include "core/pool.hpp"
#include "spatial/anchor_set.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// One for each worker, which resolves a team's members one after another.
class SharedSight {
public:
    struct Key {
        const Page* page = nullptr;
        const AnchorSet* anchors = nullptr;
        const void* rule = nullptr;
        float enter = 0, stay = 0;
        friend bool operator==(const Key&, const Key&) = default;
    };
    /// The page's lanes within each range. Each member applies its own hysteresis to them.
    struct Masks {
        Mask enter = 0, stay = 0;
    };

    explicit SharedSight(Pool& pool) : entries_{&pool} {}

    [[nodiscard]] std::size_t size() const { return size_; }
    void clear() {
        ++generation_;
        size_ = 0;
    }

    [[nodiscard]] const Masks* find(const Key& key) const {
        if (size_ == 0) return nullptr;
        const Entry& entry = entries_[probe(key)];
        return entry.generation == generation_ ? &entry.masks : nullptr;
    }

    void insert(const Key& key, Masks masks) {
        if (2 * ++size_ > entries_.size()) grow();
        entries_[probe(key)] = {key, masks, generation_};
    }

private:
    struct Entry {
        Key key;
        Masks masks;
        /// Any but the current one means vacant.
        std::uint64_t generation = 0;
    };

    [[nodiscard]] std::size_t probe(const Key& key) const {
        const auto word = [](const void* address) { return reinterpret_cast<std::uintptr_t>(address); };
        const std::size_t mask = entries_.size() - 1;
        std::size_t at = (scramble(word(key.page) + (3 * word(key.anchors)) + (5 * word(key.rule))) >> 32) & mask;
        while (entries_[at].generation == generation_ && entries_[at].key != key) at = (at + 1) & mask;
        return at;
    }

    void grow() {
        Vector<Entry> old(std::max<std::size_t>(2 * entries_.size(), 64), entries_.get_allocator());
        old.swap(entries_);
        for (const Entry& entry : old) {
            if (entry.generation == generation_) entries_[probe(entry.key)] = entry;
        }
    }

    Vector<Entry> entries_;
    std::size_t size_ = 0;
    std::uint64_t generation_ = 1;
};

}  // namespace purview::detail
