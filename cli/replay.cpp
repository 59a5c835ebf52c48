// purview replay
#include <array>
#include <charconv>
#include <span>
#include <variant>

#include "cli/commands.hpp"
#include "cli/trace/trace_reader.hpp"

namespace purview::cli {
namespace {

void append_number(std::string& text, std::uint64_t number) {
    std::array<char, 20> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void append_ids(std::string& text, std::span<const IdentityId> ids) {
    for (const IdentityId& id : ids) {
        if (&id != ids.data()) text += ',';
        append_number(text, id.value);
    }
}

class Replay {
public:
    Replay(const ReplayRequest& request, const Console& console)
        : console_{console}, trace_{bench::LineReader::open(request.trace)}, session_{request.config} {}

    void run() {
        while (const std::optional<Call> call = trace_.next()) {
            op_ = call->op;
            std::visit([this](const auto& action) { make(action); }, call->action);
            console_.check_output();
        }
    }

private:
    void make(const Move& move) { accept(session_.engine().set_position(move.object, move.position)); }
    void make(const Change& change) { accept(change(session_)); }
    void make(const Tick& /*tick*/) { print(session_.engine().tick()); }
    void make(const Evaluation& evaluation) { print(evaluation(session_)); }
    void make(const OutOfRange& call) { print_refusal(StatusCode::invalid_argument, call.place_and_cause); }

    /// Reports the refusal, if it is one.
    bool accept(const Status& status) {
        if (status.ok()) return true;
        check_alive(status);
        print_refusal(status.code(), trace_.place() + ": " + std::string{status.message()});
        return false;
    }

    void print_refusal(StatusCode code, const std::string& place_and_cause) {
        console_.out << R"({"refused":")" << op_ << R"(","error":")" << to_string(code) << "\"}\n";
        console_.say(std::string{op_} + " refused at " + place_and_cause);
    }

    /// These lines hold only numbers, and there can be billions of them, so no JSON library writes them.
    void print(const Report& report) {
        if (!accept(report.status())) return;
        ++step_;
        for (const PlayerDelta& delta : report) {
            append_number(line_.assign(R"({"step":)"), step_);
            append_number(line_.append(R"(,"player":)"), delta.player.value);
            append_ids(line_.append(R"(,"exited":[)"), delta.exited);
            append_ids(line_.append(R"(],"entered":[)"), delta.entered);
            console_.out << line_.append("]}\n");
        }
    }

    const Console& console_;
    TraceReader trace_;
    Session session_;
    /// Of the call being made.
    std::string_view op_;
    std::uint64_t step_ = 0;
    std::string line_;
};

}  // namespace

void replay(const ReplayRequest& request, const Console& console) { Replay{request, console}.run(); }

}  // namespace purview::cli
