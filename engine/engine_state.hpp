// What an `Engine` points to, and the guard around each of its calls.
#pragma once

#include <atomic>
#include <concepts>
#include <exception>
#include <memory>
#include <new>
#include <string>

#include "core/refusals.hpp"
#include "engine/change_tracker.hpp"
#include "engine/evaluator.hpp"
#include "engine/explained_sight.hpp"
#include "engine/queries.hpp"
#include "engine/room_for.hpp"
#include "parallel/float_environment.hpp"
#include "parallel/ticker.hpp"
#include "purview/engine.hpp"
#include "record/recorder.hpp"
#include "rules/rule_scope.hpp"

namespace purview {
namespace detail {

/// Runs work that throws its refusal as an `Error`.
Status refusal_of(const auto& work) {
    try {
        work();
        return {};
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    }
}

/// For a call that needs no other guard.
Status without_memory_as_refusal(const auto& call) {
    try {
        return call();
    } catch (const std::bad_alloc&) {
        return Status{StatusCode::out_of_memory};
    }
}

}  // namespace detail

struct Engine::State {
    explicit State(std::shared_ptr<detail::SystemMemory> memory) : runtime{std::move(memory)} {
        rulebook.log_answers_to(answers);
    }

    detail::Runtime runtime;
    record::AnswerLog answers;
    detail::Rulebook rulebook{runtime.pool};
    detail::ChangeTracker tracker{world, rulebook, index, players, nearby, editor};
    detail::World world{runtime.pool, tracker};
    detail::Index index{runtime.pool, world, rulebook};
    detail::Players players{runtime.pool, world, rulebook, index};
    detail::NearbyPlayers nearby{runtime.pool, players};
    detail::ViewEditor editor{runtime.pool, index, players};
    detail::Evaluator evaluator{runtime.pool, index, players, editor, nearby};
    detail::Ticker ticker{runtime, world, rulebook, index, players};
    detail::ExplainedSights explained;
    Config config;
    EvaluationStats evaluations;
    /// The count of ticks when `prefetch_if_small` last did so.
    std::uint64_t prefetched_at = 0;
    /// The last tick's.
    std::span<const PlayerDelta> last_deltas;
    /// Under a cap: what the calls since the last tick, and the next tick, may add.
    std::size_t promised_bytes = 0;
    /// Under a cap: the sizes of views after the last tick, by a sample.
    struct ViewSizes {
        std::size_t pairs = 0, most_seen = detail::room_for::first_view, most_pages = 0;
    } view_sizes;
    /// So that a world which empties and fills in waves is not copied after each.
    std::size_t ticks_until_compaction = 0;

    /// Once a call has broken off halfway, no later one can be trusted.
    std::atomic<StatusCode> failure = StatusCode::ok;
    /// Null unless there is a recording or a ring.
    std::unique_ptr<record::Recorder> recorder;
    Gate* gate = nullptr;
    /// A state that this one replaced. It stays until the next tick, because the last report lies in it.
    std::unique_ptr<State> predecessor;

    /// While it lives, the engine's calls are parts of another call, which alone is gated, recorded and capped.
    class Nested {
    public:
        explicit Nested(State& state)
            : state_{state},
              recorder_{std::move(state.recorder)},
              gate_{std::exchange(state.gate, nullptr)},
              cap_{std::exchange(state.config.memory_cap, 0)} {}
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() {
            state_.recorder = std::move(recorder_);
            state_.gate = gate_;
            state_.config.memory_cap = cap_;
        }

    private:
        State& state_;
        std::unique_ptr<record::Recorder> recorder_;
        Gate* gate_;
        std::size_t cap_;
    };

    /// A process with an engine for each match finds each one out of the cache, and a small one is loaded whole sooner
    /// than miss by miss. It does so once a tick.
    void prefetch_if_small() {
        if (!runtime.pool.is_small() || std::exchange(prefetched_at, players.ticks) == players.ticks) return;
        detail::prefetch_range(this, sizeof *this);
        runtime.pool.prefetch_all();
    }

    /// Most moves only need logging. The engine must be neither busy nor broken.
    bool try_to_log(detail::Slot slot, Vec3 position);
    Status move(IdentityId object, Vec3 position);
    Status move_under_guard(IdentityId object, Vec3 position);
    Status admit_moves(std::span<const IdentityId> objects, StridedPositions positions);
    Status configure(const Config& wanted);
    /// `wanted` has been checked. Its `record_to` is not looked at.
    void apply(const Config& wanted);
    /// Appends the despawns since the last tick, from the `first`.
    Status list_despawned(std::size_t first, std::vector<IdentityId>& ids);
    /// Times and counts what `call` does.
    template <class Call>
    Report evaluation(const Call& call);

    [[nodiscard]] detail::QueryInputs query_inputs() {
        index.overlay.catch_up();
        return {runtime.pool, world, rulebook, index};
    }

    // engine_recording.cpp
    record::Recorder& make_recorder();
    Status start_recording(const TraceOutput& output, bool with_snapshot);

    // engine_snapshots.cpp
    [[nodiscard]] record::Bytes save() const;
    /// A state with this one's config. Throws `Error` if the snapshot is refused.
    [[nodiscard]] std::unique_ptr<State> restore(std::span<const std::byte> snapshot, const LoadOptions& options) const;
    static void read_records(Engine& fresh, record::SnapshotReader& reader, const LoadOptions& options);
    /// Hands on what is in no snapshot: the recorder, the reports and the counts.
    static void replace(std::unique_ptr<State>& state, std::unique_ptr<State> fresh) noexcept;
    static void admit_player(Engine& engine, PlayerId player, std::span<record::Record> records);

    // engine_memory.cpp
    [[nodiscard]] std::size_t bytes_held() const;
    [[nodiscard]] std::size_t room_for_view() const;
    [[nodiscard]] std::size_t room_for_player() const;
    /// What so many new identities add to the views.
    [[nodiscard]] std::size_t room_for_observers(std::size_t identities) const;
    /// These two give 0 for one that exists.
    [[nodiscard]] std::size_t room_for_viewpoint(PlayerId player, ViewpointId id) const;
    [[nodiscard]] std::size_t room_for_group(GroupId group) const;
    [[nodiscard]] std::size_t room_for_tick() const;
    /// What indexing so many lanes anew adds to that, and the calls that may bring it about.
    [[nodiscard]] std::size_t room_to_index(std::size_t lanes) const;
    [[nodiscard]] std::size_t room_for_rules(detail::RuleSetSlot slot, const RuleSet* rules) const;
    [[nodiscard]] std::size_t room_to_redefine(RuleSetId id, const RuleSet& rules) const;
    [[nodiscard]] std::size_t room_for_default(std::optional<RuleSetId> id) const;
    [[nodiscard]] std::size_t room_to_configure(const Config& wanted) const;
    /// What a loaded engine needs even if nothing happens.
    [[nodiscard]] std::size_t room_for_first_tick() const;
    [[nodiscard]] ViewSizes sample_views() const;
    /// Comes after a tick under a cap.
    void review_room();
    [[nodiscard]] bool has_room(std::size_t bytes) const;
    [[nodiscard]] Status over_cap() const;

    // engine_compaction.cpp
    /// Comes after a tick. If most of the room is vacant, it replaces `state` by one that behaves the same.
    static void compact(std::unique_ptr<State>& state, std::size_t removals);

    [[nodiscard]] bool has_failed() const { return failure.load(std::memory_order_relaxed) != StatusCode::ok; }

    [[nodiscard]] bool is_busy() const { return rulebook.calls_game() && detail::RuleScope::includes(world); }

    // No exception escapes the guards below: `Outcome` is then made from a `Status`. `entry` makes a call's command,
    // and runs only while a trace is being written.

    /// Runs a lookup that returns a code and does no arithmetic.
    template <class Call>
    StatusCode guard_lookup(Call call) {
        if (is_busy()) [[unlikely]]
            return StatusCode::busy;
        try {
            if (!has_failed()) [[likely]]
                return call();
        } catch (...) {
            return note_failure(false);
        }
        return failure;
    }

    /// Runs a call that leaves the engine whole if memory runs out.
    template <class Outcome, class Call>
    Outcome read(Call call) {
        return guard<Outcome>(false, call);
    }

    /// The same for one that a custom rule may not make.
    template <class Outcome, class Call>
    Outcome read_alone(Call call) {
        return read<Outcome>([&]() -> Outcome { return is_busy() ? Outcome{detail::busy()} : Outcome{call()}; });
    }

    /// The same for one that a trace holds.
    template <class Outcome, class Entry, class Call>
    Outcome ask(const Entry& entry, Call call) {
        return read_alone<Outcome>([&] { return recorded(entry, call); });
    }

    /// Runs a call that may change something.
    template <class Outcome, class Entry, class Call>
    Outcome change(const Entry& entry, Call call) {
        return grow<Outcome>([] { return std::size_t{0}; }, entry, call);
    }

    /// The same for one that adds about so many bytes, given as a number or by a function that runs only under a cap. A
    /// replay has no cap, so a trace leaves out what the cap refuses.
    template <class Outcome, class Room, class Entry, class Call>
    Outcome grow(const Room room, const Entry& entry, Call call) {
        return guard<Outcome>(true, [&]() -> Outcome {
            if (is_busy()) return detail::busy();
            std::size_t bytes = 0;
            if (gate != nullptr || config.memory_cap != 0) [[unlikely]] {
                if (Status refusal = admit(room, entry, bytes); !refusal.ok()) return refusal;
            }
            return make_change<Outcome>(bytes, entry, call);
        });
    }

    /// Asks the gate. Moves have asked by now, without a copy.
    template <class Entry>
    Status admit(const Entry& entry) const {
        using Call = decltype(entry());
        constexpr bool is_move =
            std::is_same_v<Call, command::SetPosition> || std::is_same_v<Call, command::SetPositions>;
        return is_move || gate == nullptr ? Status{} : ask_gate(record::FunctionRef<Command>{entry});
    }
    /// Asks the cap too, and sets the `bytes` that it was asked for.
    template <class Room, class Entry>
    Status admit(const Room& room, const Entry& entry, std::size_t& bytes) const {
        if (Status refusal = admit(entry); !refusal.ok()) return refusal;
        bytes = config.memory_cap != 0 ? bytes_of(room) : 0;
        return has_room(bytes) ? Status{} : over_cap();
    }

    /// The rest of `grow`, once the gate and the cap have let it through.
    template <class Outcome, class Entry, class Call>
    Outcome make_change(std::size_t bytes, const Entry& entry, const Call& call) {
        index.overlay.note_stale();
        explained.note_change();
        Outcome outcome = recorded(entry, [&]() -> Outcome { return call(); });
        if (bytes != 0 && has_added(outcome)) promised_bytes += bytes;
        return outcome;
    }

    template <class Entry, class Call>
    auto recorded(const Entry& entry, const Call& call) {
        if (recorder) [[unlikely]] {
            return recorder->make({answers, world.rule_sets().next_id, rulebook.calls_game()},
                                  record::FunctionRef<Command>{entry}, record::FunctionRef<decltype(call())>{call});
        }
        return call();
    }

private:
    static std::size_t bytes_of(std::size_t bytes) { return bytes; }
    static std::size_t bytes_of(const std::invocable auto& room) { return room(); }

    static bool has_added(const Status& outcome) { return outcome.ok(); }
    static bool has_added(const Result<bool>& outcome) { return outcome.value_or(false); }
    static bool has_added(const Report& /*outcome*/) { return false; }

    [[nodiscard, gnu::noinline]] Status ask_gate(record::FunctionRef<Command> entry) const {
        return gate->admit(entry());
    }

    /// Null if it fails.
    std::unique_ptr<State> copy();
    [[nodiscard]] bool has_room_for_copy() const;

    template <class Outcome, class Call>
    Outcome guard(bool changes, const Call& call) {
        try {
            const detail::DefaultFloatEnvironment environment;

            if (!has_failed()) [[likely]]
                return call();
        } catch (...) {
            return Status{note_failure(changes)};
        }
        return Status{failure};
    }

    /// For use while an exception is being handled.
    StatusCode note_failure(bool changes) {
        try {
            throw;
        } catch (const std::bad_alloc&) {
            if (!changes) return StatusCode::out_of_memory;
            failure = StatusCode::out_of_memory;
        } catch (const std::exception&) {
            if (!has_failed()) failure = StatusCode::internal_error;
        }
        return failure;
    }
};

}  // namespace purview
