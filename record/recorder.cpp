#include "record/recorder.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "record/names.hpp"

namespace purview::record {
namespace {

Status lost_ring() { return Status{StatusCode::io_error, "the ring has stopped: there was no memory for it"}; }

bool share_a_line(const Answer& first, const Answer& second) {
    return first.rule_set == second.rule_set && first.rule == second.rule && first.viewer == second.viewer;
}

/// `answers` are sorted, and all share a line.
void write_answers(Line& line, std::span<const Answer> answers) {
    static constexpr std::array<std::string_view, 3> keys{"yes", "no", "threw"};
    const Answer& first = answers.front();
    line.start("answers").field("rule_set", first.rule_set);
    if (const auto* anchor = std::get_if<AnchorName>(&first.viewer)) {
        line.field("raycast", first.rule).field("anchor", anchor->object);
        if (!anchor->object) line.field("player", anchor->player).field("viewpoint", anchor->viewpoint);
    } else {
        line.field("rule", first.rule, 0U).field("player", std::get<PlayerId>(first.viewer));
    }
    for (auto answer = answers.begin(); answer != answers.end();) {
        const Reply reply = answer->reply;
        line.key(keys.at(static_cast<std::size_t>(reply)));
        line.open('[');
        for (; answer != answers.end() && answer->reply == reply; ++answer) put(line, answer->id);
        line.close(']');
    }
}

}  // namespace

Status Recorder::set_stream(TraceStream stream) {
    flush();
    return std::exchange(stream_, std::move(stream)).status();
}

void Recorder::set_ring(std::unique_ptr<Ring> ring) {
    flush();
    ring_ = std::move(ring);
    has_lost_ring_ = false;
}

Status Recorder::status() const {
    const std::scoped_lock lock{status_mutex_};
    return has_lost_ring_ && stream_.status().ok() ? lost_ring() : stream_.status();
}

Status Recorder::write_ring(const TraceOutput& output) {
    const std::scoped_lock lock{mutex_, status_mutex_};
    flush();
    if (!ring_) return has_lost_ring_ ? lost_ring() : Status{StatusCode::invalid_argument, "the engine keeps no ring"};
    TraceStream stream;
    if (Status status = stream.open(output); !status.ok()) return status;
    ring_->write_to(stream);
    return stream.status();
}

void Recorder::add(const Line& line) {
    constexpr std::size_t most_waiting = std::size_t{1} << 18U;
    line.finish_into(waiting_);
    if (waiting_.size() >= most_waiting) flush();
}

void Recorder::flush() noexcept {
    stream_.write(waiting_);
    try {
        if (ring_ && !waiting_.empty()) ring_->add(waiting_);
    } catch (const std::bad_alloc&) {
        lose_ring();
    }
    waiting_.clear();
}

void Recorder::lose_ring() noexcept {
    ring_.reset();
    has_lost_ring_ = true;
}

/// The line of a call that reports goes to the operating system at once, so that a crash inside the call can be
/// replayed, and its answers follow it. Any other line waits for `finish`, and follows its answers.
void Recorder::begin(const Circumstances& engine, Command command) {
    is_written_out_ = std::holds_alternative<command::Tick>(command) ||
                      std::holds_alternative<command::Evaluate>(command) ||
                      std::holds_alternative<command::EvaluatePlayer>(command);
    write_command(call_, std::move(command), engine.next_rule_set, [this](const Line& line) { add(line); });
    if (!is_written_out_) return;
    add(call_.field(answers_follow_key, engine.calls_game, false));
    flush();
}

void Recorder::follow_up(const Circumstances& engine) {
    if (!engine.calls_game) return;
    add_answers(engine.answers);
    add(ahead_.start(end_answers_op));
    // Or a later crash would look like one inside this call.
    flush();
}

void Recorder::finish(const Circumstances& engine, StatusCode outcome) {
    add_answers(engine.answers);
    const std::string_view op = call_.op();
    if (!call_.is_readable()) call_.start("refused").field("call", op).field("error", to_string(outcome));
    add(call_);
}

/// Sorted, so that the file does not depend on which worker asked first.
void Recorder::add_answers(AnswerLog& answers) {
    std::vector<Answer> all = answers.take();
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    for (std::span<const Answer> rest = all; !rest.empty();) {
        const std::size_t most = std::min(rest.size(), longest_list);
        std::size_t count = 1;
        while (count < most && share_a_line(rest.front(), rest[count])) ++count;
        write_answers(ahead_, rest.first(count));
        add(ahead_);
        rest = rest.subspan(count);
    }
}

}  // namespace purview::record
