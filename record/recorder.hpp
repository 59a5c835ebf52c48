// Writes an engine's calls to a trace. docs/recording.md says what a user may rely on.
#pragma once

#include <cerrno>
#include <mutex>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "purview/report.hpp"
#include "record/answer_log.hpp"
#include "record/line.hpp"
#include "record/trace_file.hpp"

namespace purview::record {

/// Nothing that goes wrong in here fails a call.
class Recorder {
public:
    /// The most ids, or moves, on one line.
    static constexpr std::size_t longest_list = 4'096;

    Recorder() = default;
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() { file_.flush(); }

    Status open(const std::string& path) { return file_.open(path); }
    [[nodiscard]] Status status() const { return file_.status(); }
    [[nodiscard]] AnswerLog& answers() { return answers_; }

    /// Makes `call`, and writes its `Entry`. The form runs first, since the arguments may point into the report that
    /// the call replaces. Unless the form has written it out, its line is added last, after the answers that the call
    /// got.
    template <class Entry, class Call>
    auto make(const Entry& entry, const Call& call) {
        if (file_.has_stopped()) {
            answers_.close();
            return call();
        }
        // Const calls come from many threads, and each must be written with its own answers.
        const std::scoped_lock lock{mutex_};
        carefully([&] { entry.write(*this); });
        try {
            auto outcome = call();
            carefully([&] { is_written_out_ ? follow_up() : finish(code_of(outcome)); });
            return outcome;
        } catch (...) {
            if (is_written_out_) carefully([&] { follow_up(); });
            throw;
        }
    }

    // For forms

    /// Starts the call's line.
    Line& start(std::string_view op) { return call_.start(op); }
    /// For a call that takes several lines: adds the one so far, and starts the next.
    Line& start_another();
    /// Gives the call a list of any length, whose first parts may go ahead on lines of their own.
    template <class Id>
    void list(std::string_view key, std::span<const Id> ids) {
        for (; ids.size() > longest_list; ids = ids.subspan(longest_list))
            file_.add(ahead_.start("part").field(key, ids.first(longest_list)));
        call_.field(key, ids);
    }
    /// Hands the call's line and all before it to the operating system, so that a crash inside the call can be
    /// replayed. The answers that the call gets then follow its line.
    void write_out();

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

    void finish(StatusCode outcome);
    void follow_up();
    void add_answers();

    std::mutex mutex_;
    TraceFile file_;
    AnswerLog answers_;
    Line call_, ahead_;
    /// Of the call being made.
    bool is_written_out_ = false;
    /// Until the engine has had one, no call gets answers.
    bool has_custom_rules_ = false;
};

/// A form from forms.hpp, and the arguments for it, which must outlive this.
template <class Form, class... Arguments>
class Entry {
public:
    explicit Entry(Form form, const Arguments&... arguments) : form_{form}, arguments_{arguments...} {}

    void write(Recorder& trace) const {
        std::apply([&](const Arguments&... each) { form_(trace, each...); }, arguments_);
    }

private:
    Form form_;
    std::tuple<const Arguments&...> arguments_;
};

}  // namespace purview::record
