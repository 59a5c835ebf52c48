// What an `Engine` points to, and the guard around each of its calls.
#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <new>
#include <string>

#include "core/refusals.hpp"
#include "engine/change_tracker.hpp"
#include "engine/evaluator.hpp"
#include "engine/queries.hpp"
#include "parallel/float_environment.hpp"
#include "parallel/ticker.hpp"
#include "purview/engine.hpp"
#include "record/recorder.hpp"

namespace purview {

struct Engine::State {
    detail::Runtime runtime;
    detail::Rulebook rulebook{runtime.pool};
    detail::ChangeTracker tracker{world, rulebook, index, players, nearby, editor};
    detail::World world{runtime.pool, tracker};
    detail::Index index{runtime.pool, world, rulebook};
    detail::Players players{runtime.pool, world, rulebook, index};
    detail::NearbyPlayers nearby{runtime.pool, players};
    detail::ViewEditor editor{runtime.pool, index, players};
    detail::Evaluator evaluator{runtime.pool, index, players, editor, nearby};
    detail::Ticker ticker{runtime, world, index, players};
    Config config;

    /// Once a call has broken off halfway, no later one can be trusted.
    std::atomic<StatusCode> failure = StatusCode::ok;
    /// Null unless `Config::record_to` was set.
    std::unique_ptr<record::Recorder> recorder;
    /// The state that this one replaced. It stays for one tick, because the last report lies in it.
    std::unique_ptr<State> predecessor;

    Status start_recording(const std::string& path);
    Status move(IdentityId object, Vec3 position);
    /// `wanted` has been checked.
    void apply(const Config& wanted);

    [[nodiscard]] detail::QueryInputs query_inputs() {
        index.overlay.catch_up();
        return {runtime.pool, world, rulebook, index};
    }
    /// Comes after a tick. If most of the room is vacant, it replaces `state` by one that behaves the same.
    static void compact(std::unique_ptr<State>& state, std::size_t removals);

    [[nodiscard]] bool has_failed() const { return failure.load(std::memory_order_relaxed) != StatusCode::ok; }

    [[nodiscard]] bool is_busy() const { return rulebook.has_custom_rules() && detail::is_inside_custom_rule(world); }

    /// Runs a call that returns a code and does no arithmetic. No exception escapes.
    template <class Call>
    StatusCode guard_lookup(Call call) {
        if (is_busy()) [[unlikely]]
            return StatusCode::busy;
        try {
            if (!has_failed()) [[likely]]
                return call();
        } catch (...) {
            note_failure();
        }
        return failure;
    }

    /// As `guard`, for a call that a custom rule may not make.
    template <class Outcome, class Call>
    Outcome alone(Call call) {
        return guard<Outcome>([&]() -> Outcome { return is_busy() ? Outcome{detail::busy()} : call(); });
    }

    /// The same for a call that a recording holds. `entry` makes its command, and runs only while one is being written.
    template <class Outcome, class Entry, class Call>
    Outcome alone(const Entry& entry, Call call) {
        return alone<Outcome>([&]() -> Outcome {
            if (recorder) [[unlikely]]
                return recorder->make(entry, call);
            return call();
        });
    }

    /// The same for one that may change something.
    template <class Outcome, class Entry, class Call>
    Outcome change(const Entry& entry, Call call) {
        return alone<Outcome>(entry, [&]() -> Outcome {
            index.overlay.note_stale();
            return call();
        });
    }

    /// Runs any other call. No exception escapes: `Outcome` is then made from a `Status`.
    template <class Outcome, class Call>
    Outcome guard(Call call) {
        try {
            const detail::DefaultFloatEnvironment environment;

            if (!has_failed()) [[likely]]
                return call();
        } catch (...) {
            note_failure();
        }
        return Status{failure};
    }

private:
    [[nodiscard]] bool is_worth_copying(std::size_t removals) const;
    void copy_from(const State& old);

    /// For use while an exception is being handled.
    void note_failure() {
        try {
            throw;
        } catch (const std::bad_alloc&) {
            failure = StatusCode::out_of_memory;
        } catch (const std::exception&) {
            failure = StatusCode::internal_error;
        }
    }
};

}  // namespace purview
