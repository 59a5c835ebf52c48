// What a game can lend an engine: its allocator, its job system and its profiler. See `Config`.
//
// Each function gets its struct's `context` first. None may throw or call the engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace purview {

/// Where an engine gets the blocks that hold its world, index, views, reports and ring. Set both functions or neither.
/// Any thread may call them, and several at once.
struct Allocator {
    /// Null if there is no memory. `alignment` is a power of two, and at most 64.
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = nullptr;
    /// Gets the size and the alignment that the block was asked for with.
    void (*deallocate)(void* context, void* block, std::size_t bytes, std::size_t alignment) = nullptr;
    /// It must outlive the engine.
    void* context = nullptr;
    friend constexpr bool operator==(const Allocator&, const Allocator&) = default;
};

/// Runs an engine's parallel work in place of TBB.
struct JobSystem {
    /// Must call `job(data, index)` once for each index below `count`, and return when all have. They may run on any
    /// threads and in any order, and none waits for another. `count` is at most `Config::threads`.
    void (*parallel_for)(void* context, std::uint32_t count, void (*job)(void* data, std::uint32_t index),
                         void* data) = nullptr;
    void* context = nullptr;
};

/// The first four are those of `PhaseTimes`. Later releases may add phases.
enum class Phase : std::uint8_t {
    positions,  ///< One call of `set_positions`.
    relocate,   ///< Each tick has this and the next two, in this order.
    resolve,
    publish,
    evaluate,  ///< One call of `evaluate` or `evaluate_player`.
    snapshot,  ///< Saving, loading, a new stretch of the ring, or giving memory back after a mass despawn.
};

/// The enumerator's name, such as "resolve". The text is static, and a null follows it.
[[nodiscard]] std::string_view to_string(Phase phase) noexcept;

/// Called on the thread that called the engine. On one thread, each phase ends before the next begins.
struct PhaseHooks {
    /// Either may be null.
    void (*begin)(void* context, Phase phase) = nullptr;
    void (*end)(void* context, Phase phase) = nullptr;
    void* context = nullptr;
};

}  // namespace purview
