#include "record/recorder.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "record/names.hpp"

namespace purview::record {
namespace {

bool share_a_line(const Answer& first, const Answer& second) {
    return first.rule_set == second.rule_set && first.rule == second.rule && first.player == second.player;
}

/// `answers` are sorted, and all share a line.
void write_answers(Line& line, std::span<const Answer> answers) {
    static constexpr std::array<std::string_view, 3> keys{"yes", "no", "threw"};
    const Answer& first = answers.front();
    line.start("answers").field("rule_set", first.rule_set).field("rule", first.rule, 0U).field("player", first.player);
    for (auto answer = answers.begin(); answer != answers.end();) {
        const Reply reply = answer->reply;
        line.key(keys.at(static_cast<std::size_t>(reply)));
        line.open('[');
        for (; answer != answers.end() && answer->reply == reply; ++answer) put(line, answer->id);
        line.close(']');
    }
}

}  // namespace

/// The line of a call that reports goes to the operating system at once, so that a crash inside the call can be
/// replayed, and its answers follow it. Any other line waits for `finish`, and follows its answers.
void Recorder::begin(Command command) {
    const bool reports = std::holds_alternative<command::Tick>(command) ||
                         std::holds_alternative<command::Evaluate>(command) ||
                         std::holds_alternative<command::EvaluatePlayer>(command);
    adds_rule_set_ = std::holds_alternative<command::AddRuleSet>(command);
    write_command(call_, std::move(command), next_rule_set_, [this](const Line& line) { file_.add(line); });
    if (!reports) return;
    file_.add(call_.field(answers_follow_key, has_custom_rules_, false));
    file_.flush();
    is_written_out_ = true;
}

void Recorder::follow_up() {
    is_written_out_ = false;
    if (!has_custom_rules_) return;
    add_answers();
    file_.add(ahead_.start(end_answers_op));
    // Or a later crash would look like one inside this call.
    file_.flush();
}

void Recorder::finish(StatusCode outcome) {
    add_answers();
    if (outcome == StatusCode::ok && call_.has_custom_rule()) has_custom_rules_ = true;
    if (outcome == StatusCode::ok && adds_rule_set_) ++next_rule_set_.value;
    const std::string_view op = call_.op();
    if (!call_.is_readable()) call_.start("refused").field("call", op).field("error", to_string(outcome));
    file_.add(call_);
}

/// Sorted, so that the file does not depend on which worker asked first.
void Recorder::add_answers() {
    std::vector<Answer> all = answers_.take();
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    for (std::span<const Answer> rest = all; !rest.empty();) {
        const std::size_t most = std::min(rest.size(), longest_list);
        std::size_t count = 1;
        while (count < most && share_a_line(rest.front(), rest[count])) ++count;
        write_answers(ahead_, rest.first(count));
        file_.add(ahead_);
        rest = rest.subspan(count);
    }
}

}  // namespace purview::record
