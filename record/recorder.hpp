// Writes an engine's calls to a trace, to a ring, or to both. docs/recording.md says what a user may rely on.
#pragma once

#include <cerrno>
#include <mutex>
#include <new>
#include <optional>
#include <string>

#include "purview/report.hpp"
#include "record/answer_log.hpp"
#include "record/command_writer.hpp"
#include "record/function_ref.hpp"
#include "record/ring.hpp"

namespace purview::record {

/// What the recorder must know of the engine, before each call.
struct Circumstances {
    AnswerLog& answers;
    RuleSetId next_rule_set;
    bool calls_game = false;
};

/// Nothing that goes wrong in here fails a call.
class Recorder {
public:
    Recorder() = default;
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { flush(); }

    /// Returns the status of the stream that it replaces.
    Status set_stream(TraceStream stream);
    void set_ring(std::unique_ptr<Ring> ring);
    /// Whether it has neither, and no failure to tell of.
    [[nodiscard]] bool is_unused() const { return !is_writing() && !has_lost_ring_ && stream_.status().ok(); }

    /// Comes after each tick. `save` gives a snapshot.
    void end_tick(const auto& save) {
        try {
            if (!ring_ || !ring_->count_tick()) return;
            flush();
            if (ring_) ring_->begin_stretch(save());
        } catch (const std::bad_alloc&) {
            lose_ring();
        }
    }

    /// As if there had been no memory for it.
    void give_up_ring() {
        if (ring_) lose_ring();
    }

    // Many threads may call the rest at once.

    [[nodiscard]] Status status() const;
    Status write_ring(const TraceOutput& output);

    /// Makes `call`, and writes the command that `entry` gives for it. That comes first, since the arguments may point
    /// into the report that the call replaces.
    template <class Outcome>
    [[gnu::noinline]] Outcome make(const Circumstances& engine, FunctionRef<Command> entry, FunctionRef<Outcome> call) {
        // Each const call must be written with its own answers.
        std::unique_lock lock{mutex_};
        if (!is_writing()) {
            lock.unlock();
            return call();
        }
        const auto close = [](AnswerLog* answers) { answers->close(); };
        const std::unique_ptr<AnswerLog, decltype(close)> listening{&engine.answers, close};
        engine.answers.open();
        carefully([&] { begin(engine, entry()); });
        try {
            Outcome outcome = call();
            carefully([&] { is_written_out_ ? follow_up(engine) : finish(engine, code_of(outcome)); });
            return outcome;
        } catch (...) {
            if (is_written_out_) carefully([&] { follow_up(engine); });
            throw;
        }
    }

private:
    static StatusCode code_of(const Status& status) { return status.code(); }
    /// Asks a copy, so that the caller's report still fails if it is read unchecked.
    static StatusCode code_of(const Report& report) { return Report{report}.status().code(); }

    template <class Write>
    void carefully(const Write& write) {
        const std::scoped_lock lock{status_mutex_};
        try {
            if (is_writing()) write();
        } catch (const std::bad_alloc&) {
            flush();
            if (stream_.is_open()) stream_.stop(ENOMEM);
            if (ring_) lose_ring();
        }
    }

    [[nodiscard]] bool is_writing() const { return stream_.is_open() || ring_; }
    void begin(const Circumstances& engine, Command command);
    void finish(const Circumstances& engine, StatusCode outcome);
    void follow_up(const Circumstances& engine);
    void add_answers(AnswerLog& answers);
    void add(const Line& line);
    void flush() noexcept;
    void lose_ring() noexcept;

    std::mutex mutex_;
    /// Held while a stream or the ring is written to or lost. A custom rule may ask for the status, on any thread.
    mutable std::mutex status_mutex_;
    TraceStream stream_;
    std::unique_ptr<Ring> ring_;
    std::string waiting_;
    Line call_, ahead_;
    /// Of the call being made.
    bool is_written_out_ = false;
    bool has_lost_ring_ = false;
};

}  // namespace purview::record
