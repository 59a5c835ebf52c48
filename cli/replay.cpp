// purview replay
#include <variant>

#include "cli/commands.hpp"
#include "cli/output/json_results.hpp"
#include "cli/output/report_writer.hpp"
#include "cli/trace/trace_reader.hpp"

namespace purview::cli {
namespace {

class Replay {
public:
    Replay(const ReplayRequest& request, const Console& console)
        : console_{console},
          trace_{bench::LineReader::open(request.trace)},
          session_{request.config},
          writer_{console.out, request.details},
          details_{request.details} {
        session_.always_report({.objects = request.details, .waking = request.details});
    }

    void run() {
        while (const std::optional<Call> call = trace_.next()) {
            op_ = call->op;
            std::visit([this](const auto& action) { make(action); }, call->action);
            console_.check_output();
        }
        if (trace_.warning()) console_.say(*trace_.warning());
    }

private:
    void make(const Move& move) { accept(session_.engine().set_position(move.object, move.position)); }
    void make(const Change& change) { accept(change(session_)); }
    void make(const Tick& /*tick*/) { print(session_.engine().tick()); }
    void make(const Evaluation& evaluation) { print(evaluation(session_)); }
    void make(const Naming& /*naming*/) {}
    void make(const OutOfRange& call) { print_refusal(StatusCode::invalid_argument, call.place_and_cause); }

    void make(const Question& question) {
        const Result<Explanation> answer = session_.engine().explain(question.player, question.id);
        if (accept(answer)) write_json(console_.out, question, answer.value(), session_);
    }

    void make(const Query& query) {
        const Result<Query::Found> found = query.ask(session_);
        if (!accept(found)) return;
        if (const auto* frame = std::get_if<CameraFrame>(&found.value())) {
            write_json(console_.out, *frame, details_);
        } else {
            write_json(console_.out, op_, std::get<std::vector<IdentityId>>(found.value()));
        }
    }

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

    void print(const Report& report) {
        const Status& status = report.status();
        const bool rule_threw = status.code() == StatusCode::rule_threw;
        if (rule_threw || accept(status)) writer_.write(report);
        if (rule_threw) console_.say(std::string{op_} + " at " + trace_.place() + ": " + std::string{status.message()});
    }

    const Console& console_;
    TraceReader trace_;
    Session session_;
    ReportWriter writer_;
    bool details_;
    /// Of the call being made.
    std::string_view op_;
};

}  // namespace

void replay(const ReplayRequest& request, const Console& console) { Replay{request, console}.run(); }

}  // namespace purview::cli
