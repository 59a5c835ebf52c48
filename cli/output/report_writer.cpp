#include "cli/output/report_writer.hpp"

#include <array>
#include <charconv>

namespace purview::cli {

void ReportWriter::write(const Report& report) {
    ++step_;
    for (const PlayerDelta& delta : report) write(delta);
    if (report.status().code() == StatusCode::rule_threw) {
        begin_line();
        line_ += R"(,"error":"rule_threw")";
        end_line();
    }
    if (report.woke().empty() && report.slept().empty()) return;
    begin_line();
    append_if_any("woke", report.woke());
    append_if_any("slept", report.slept());
    end_line();
}

void ReportWriter::write(const PlayerDelta& delta) {
    begin_line();
    line_ += R"(,"player":)";
    append(delta.player.value);
    append_list("exited", delta.exited);
    append_list("entered", delta.entered);
    append_if_any("tiers", delta.tiers);
    append_if_any("appeared", delta.appeared);
    append_if_any("vanished", delta.vanished);
    if (details_) append_if_any("despawned", delta.despawned());
    end_line();
}

void ReportWriter::begin_line() {
    line_ = R"({"step":)";
    append(step_);
}

void ReportWriter::end_line() { out_ << line_.append("}\n"); }

void ReportWriter::append(std::uint64_t number) {
    std::array<char, 20> digits{};
    line_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void ReportWriter::append(IdentityId id) { append(id.value); }

void ReportWriter::append(const TierChange& change) {
    line_ += '[';
    append(change.id);
    line_ += ',';
    append(change.tier);
    line_ += ']';
}

template <class Item>
void ReportWriter::append_list(std::string_view key, std::span<const Item> items) {
    line_.append(",\"").append(key).append("\":[");
    for (const Item& item : items) {
        if (&item != items.data()) line_ += ',';
        append(item);
    }
    line_ += ']';
}

template <class Item>
void ReportWriter::append_if_any(std::string_view key, std::span<const Item> items) {
    if (!items.empty()) append_list(key, items);
}

}  // namespace purview::cli
