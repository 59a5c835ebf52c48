// purview replay
#include <variant>

#include "cli/commands.hpp"
#include "cli/output/json_results.hpp"
#include "cli/output/report_writer.hpp"
#include "formats/trace/trace_reader.hpp"

namespace purview::cli {

using formats::Call, formats::Session, formats::TraceReader;

namespace {

class Replay {
public:
    Replay(const ReplayRequest& request, const Console& console)
        : console_{console},
          trace_{formats::LineReader::open(request.trace)},
          session_{request.config},
          writer_{console.out, request.details},
          details_{request.details} {
        session_.always_report({.objects = request.details, .waking = request.details});
    }

    void run() {
        while (const std::optional<Call> call = trace_.next()) {
            print(*call, session_.make(*call));
            console_.check_output();
        }
        if (trace_.warning()) console_.say(*trace_.warning());
    }

private:
    void print(const Call& call, const CommandResult& result) {
        const auto& [status, value] = result;
        if (const auto* report = std::get_if<Report>(&value)) {
            writer_.write(*report);
            if (!status.ok()) console_.say(std::string{call.op} + " at " + trace_.account_of(call, status));
        } else if (!status.ok()) {
            console_.out << R"({"refused":")" << call.op << R"(","error":")" << to_string(status.code()) << "\"}\n";
            console_.say(std::string{call.op} + " refused at " + trace_.account_of(call, status));
        } else if (const auto* explanation = std::get_if<Explanation>(&value)) {
            write_json(console_.out, *call.as<command::Explain>(), *explanation, session_);
        } else if (const auto* frame = std::get_if<CameraFrame>(&value)) {
            write_json(console_.out, *frame, details_);
        } else if (const auto* found = std::get_if<std::vector<IdentityId>>(&value)) {
            write_json(console_.out, call.op, *found);
        } else if (call.as<command::IsClear>() != nullptr) {
            console_.out << (std::get<bool>(value) ? R"({"clear":true})" : R"({"clear":false})") << '\n';
        }
    }

    const Console& console_;
    TraceReader trace_;
    Session session_;
    ReportWriter writer_;
    bool details_;
};

}  // namespace

void replay(const ReplayRequest& request, const Console& console) { Replay{request, console}.run(); }

}  // namespace purview::cli
