#include "cli/output/report_writer.hpp"

namespace purview::cli {

void ReportWriter::write(const Report& report) {
    const auto begin_line = [&]() -> record::Line& { return line_.start_result().field("step", step_); };
    const auto add_if_any = [&](std::string_view key, auto items) {
        if (!items.empty()) line_.field(key, items);
    };
    ++step_;
    for (const PlayerDelta& delta : report) {
        begin_line().field("player", delta.player).field("exited", delta.exited).field("entered", delta.entered);
        add_if_any("tiers", delta.tiers);
        add_if_any("appeared", delta.appeared);
        add_if_any("vanished", delta.vanished);
        add_if_any("reparented", delta.reparented);
        add_if_any("updates", delta.updates);
        if (details_) add_if_any("despawned", delta.despawned());
        end_line();
    }
    if (report.status().code() == StatusCode::rule_threw) {
        begin_line().field("error", to_string(StatusCode::rule_threw));
        end_line();
    }
    if (report.woke().empty() && report.slept().empty()) return;
    begin_line();
    add_if_any("woke", report.woke());
    add_if_any("slept", report.slept());
    end_line();
}

void ReportWriter::end_line() {
    text_.clear();
    line_.finish_into(text_);
    out_ << text_;
}

}  // namespace purview::cli
