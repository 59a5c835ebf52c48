// Which identities gained their first observer or lost their last.
#pragma once

#include <cstdint>
#include <span>

#include "views/player_views.hpp"

namespace purview::detail {

class Waking {
public:
    struct Outcome {
        std::span<const IdentityId> woke, slept;
    };

    Waking(Pool& pool, const World& world) : world_{world}, counts_{pool}, crossed_{&pool} {}

    [[nodiscard]] bool is_on() const { return is_on_; }
    void turn(bool on, const PlayerViews& views, const Pages& pages);

    /// Comes before the events of a report are counted.
    void prepare();
    /// It may run for different slots at once, each thread with a `crossed` of its own.
    void count(Slot slot, bool entered, Vector<Slot>& crossed) {
        const std::uint32_t before = std::exchange(counts_[slot], counts_[slot] + (entered ? 1 : ~std::uint32_t{0}));
        if ((before & ~told_awake) == (entered ? 0 : 1)) crossed.push_back(slot);
    }
    void count(Slot slot, bool entered) { count(slot, entered, crossed_); }
    /// Keeps them for the next `report`.
    void collect(Vector<Slot>& crossed);
    Outcome report(Arena& output);

    /// Calls `visit(slot)`, perhaps twice, for those that have woken or gone to sleep since the last report.
    void for_each_unreported(auto visit) const {
        for (const Slot slot : crossed_) {
            if (((counts_[slot] & ~told_awake) != 0) != ((counts_[slot] & told_awake) != 0)) visit(slot);
        }
    }
    /// Comes after `turn`, and makes it one of those.
    void set_unreported(Slot slot) { counts_[crossed_.emplace_back(slot)] ^= told_awake; }

private:
    static constexpr std::uint32_t told_awake = std::uint32_t{1} << 31;

    const World& world_;
    bool is_on_ = false;
    /// By slot: the number of observers, and `told_awake`.
    ChunkedArray<std::uint32_t, Slot> counts_;
    Slot prepared_{};
    /// Those whose count went to or from 0 since the last report.
    Vector<Slot> crossed_;
};

}  // namespace purview::detail
