// What a caster remembers of each anchor. It holds until the anchor moves by more than a leeway, or something changes
// within its reach.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>

#include "rules/caster.hpp"

namespace purview::detail {

/// In the caller's ids, which unlike slots last across a despawn.
inline record::AnchorName name_of(const World& world, const Anchor& anchor) {
    if (anchor.slot != none) return {.object = world.identity_ids()[anchor.slot]};
    return {.player = world.player_ids()[anchor.player], .viewpoint = anchor.viewpoint};
}

/// `Answers` is made from what all anchors share, and has `forget()` and `tidy(world)`.
template <class Answers, class Shared>
class AnchorMemories {
public:
    AnchorMemories(Pool& pool, Shared& shared, const Vector<Occlusion::Change>& changes, float leeway)
        : shared_{shared}, changes_{changes}, leeway_{leeway}, all_{&pool}, shortcuts_{&pool} {}

    /// Calls `use(answers)` under the anchor's own lock, so that a teammate on another worker waits and does not ask
    /// again.
    template <class Use>
    void use(const World& world, const Look& look, Use use) {
        Memory& memory = find(world, look.anchor);
        const std::lock_guard lock{memory.mutex};
        const Vec3 from = memory.from, to = look.anchor.position;
        const bool has_moved =
            std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), std::abs(to.z - from.z)}) > leeway_;
        if (has_moved) memory.from = to;
        const std::size_t read = std::exchange(memory.changes_read, changes_.size());
        if (std::exchange(memory.space, look.space) != look.space || has_moved ||
            memory.meets(std::span{changes_}.subspan(read)))
            memory.forget();
        memory.area.extend(look.area);
        use(memory.answers);
    }

    void begin_tick() {
        if (shortcuts_.size() < 4 * all_.size()) clear_shortcuts();
        if (changes_.empty()) return;
        for (auto& [name, memory] : all_) {
            const bool has_read_all = std::exchange(memory.changes_read, 0) == changes_.size();
            if (!has_read_all &&
                memory.meets(std::ranges::equal_range(changes_, memory.space, {}, &Occlusion::Change::space)))
                memory.forget();
        }
    }

    void tidy(const World& world) {
        if (std::erase_if(all_, [&](const auto& entry) { return !exists(world, entry.first); }) > 0) clear_shortcuts();
        for (auto& [name, memory] : all_) memory.answers.tidy(world);
    }

private:
    struct Memory {
        Memory(Shared& shared, std::size_t changes) : changes_read{changes}, answers{shared} {}

        [[nodiscard]] bool meets(std::span<const Occlusion::Change> changes) const {
            return std::ranges::any_of(changes, [&](const Occlusion::Change& change) {
                return change.space == space && change.box.meets(area);
            });
        }

        void forget() {
            area = {};
            answers.forget();
        }

        std::mutex mutex;
        SpaceId space;
        Vec3 from;
        /// Holds the segments of all answers.
        Box area;
        std::size_t changes_read;
        Answers answers;
    };

    using Entry = std::pair<const record::AnchorName, Memory>;

    static bool exists(const World& world, const record::AnchorName& name) {
        if (!name.object) {
            const PlayerSlot player = world.player_ids().find(name.player);
            return player != none && world.settings(player).viewpoints.contains(name.viewpoint);
        }
        const Slot head = world.identity_ids().find(*name.object);
        return head != none && world.hierarchy().any_component(head, [&](Slot slot) { return world.is_anchor(slot); });
    }

    void clear_shortcuts() {
        // First, so that none dangles if memory runs out.
        shortcuts_.clear();
        shortcuts_.resize(std::bit_ceil(4 * all_.size()));
    }

    Memory& find(const World& world, const Anchor& anchor) {
        constexpr std::size_t ways = 4;
        const record::AnchorName name = name_of(world, anchor);
        const std::uint64_t of_viewpoint = anchor.player + scramble(anchor.viewpoint.value);
        const std::size_t first = scramble(anchor.slot != none ? std::uint64_t{anchor.slot} : of_viewpoint) >> 32U;
        Entry** place = nullptr;
        for (std::size_t way = 0; way < std::min(ways, shortcuts_.size()); ++way) {
            place = &shortcuts_[(first + way) & (shortcuts_.size() - 1)];
            Entry* const entry = std::atomic_ref{*place}.load(std::memory_order_acquire);
            if (entry == nullptr) break;
            if (entry->first == name) return entry->second;
        }
        const std::lock_guard lock{mutex_};
        Entry& entry = *all_.try_emplace(name, shared_, changes_.size()).first;
        if (place != nullptr) std::atomic_ref{*place}.store(&entry, std::memory_order_release);
        return entry.second;
    }

    Shared& shared_;
    const Vector<Occlusion::Change>& changes_;
    float leeway_;
    std::mutex mutex_;
    std::pmr::map<record::AnchorName, Memory> all_;
    /// A cache of those, read without the lock. It goes by slot, so that it is loaded while the name is.
    Vector<Entry*> shortcuts_;
};

}  // namespace purview::detail
