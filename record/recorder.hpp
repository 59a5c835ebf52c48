// Writes an engine's calls to a trace. docs/recording.md says what a user may rely on.
#pragma once

#include <cerrno>
#include <mutex>
#include <new>
#include <string>

#include "purview/report.hpp"
#include "record/answer_log.hpp"
#include "record/command_writer.hpp"
#include "record/trace_file.hpp"

namespace purview::record {

/// Nothing that goes wrong in here fails a call.
class Recorder {
public:
    Recorder() = default;
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { file_.flush(); }

    Status open(const std::string& path) { return file_.open(path); }
    [[nodiscard]] Status status() const { return file_.status(); }
    [[nodiscard]] AnswerLog& answers() { return answers_; }

    /// Makes `call`, and writes the command that `entry` gives for it. That comes first, since the arguments may point
    /// into the report that the call replaces.
    template <class Entry, class Call>
    auto make(const Entry& entry, const Call& call) {
        if (file_.has_stopped()) {
            answers_.close();
            return call();
        }
        // Const calls come from many threads, and each must be written with its own answers.
        const std::scoped_lock lock{mutex_};
        carefully([&] { begin(entry()); });
        try {
            auto outcome = call();
            carefully([&] { is_written_out_ ? follow_up() : finish(code_of(outcome)); });
            return outcome;
        } catch (...) {
            if (is_written_out_) carefully([&] { follow_up(); });
            throw;
        }
    }

private:
    static StatusCode code_of(const Status& status) { return status.code(); }
    /// Asks a copy, so that the caller's report still fails if it is read unchecked.
    static StatusCode code_of(const Report& report) { return Report{report}.status().code(); }

    template <class Write>
    void carefully(const Write& write) {
        try {
            if (!file_.has_stopped()) write();
        } catch (const std::bad_alloc&) {
            file_.flush();
            file_.stop(ENOMEM);
        }
    }

    void begin(Command command);
    void finish(StatusCode outcome);
    void follow_up();
    void add_answers();

    std::mutex mutex_;
    TraceFile file_;
    AnswerLog answers_;
    Line call_, ahead_;
    RuleSetId next_rule_set_{1};
    /// Of the call being made.
    bool is_written_out_ = false, adds_rule_set_ = false;
    /// Until the engine has had one, no call gets answers.
    bool has_custom_rules_ = false;
};

}  // namespace purview::record
