// Which identities gained their first observer or lost their last.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "core/arena.hpp"
#include "parallel/machine/machine.hpp"

namespace purview::detail {

class Waking {
public:
    struct Outcome {
        std::span<const IdentityId> woke, slept;
    };

    explicit Waking(Machine& machine) : machine_{machine}, counts_{&machine.pool}, crossed_{&machine.pool} {}

    [[nodiscard]] bool is_on() const { return is_on_; }
    void turn(bool on);
    /// Comes before the events of a report are counted.
    void prepare() { grow_to(counts_, machine_.world.identity_ids().slot_bound()); }

    /// Safe from many threads, each with a `crossed` of its own.
    void count(Slot slot, bool entered, Vector<Slot>& crossed) {
        const std::uint32_t step = entered ? 1 : ~std::uint32_t{0};
        const std::uint32_t before = std::atomic_ref{counts_[slot]}.fetch_add(step, std::memory_order_relaxed);
        if ((before & ~told_awake) == (entered ? 0 : 1)) crossed.push_back(slot);
    }
    /// Keeps them for the next `report`.
    void collect(Vector<Slot>& crossed);
    Outcome report(Arena& output);

private:
    static constexpr std::uint32_t told_awake = std::uint32_t{1} << 31;

    Machine& machine_;
    bool is_on_ = false;
    /// By slot: the number of observers, and `told_awake`.
    Vector<std::uint32_t> counts_;
    /// Those whose count went to or from 0 since the last report.
    Vector<Slot> crossed_;
};

}  // namespace purview::detail
