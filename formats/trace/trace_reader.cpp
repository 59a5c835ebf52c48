#include "formats/trace/trace_reader.hpp"

#include <utility>

#include "formats/arguments.hpp"
#include "formats/input_error.hpp"

namespace purview::formats {
namespace {

constexpr std::string_view format_name = "purview-trace";
constexpr std::string_view blanks = " \t";

std::optional<std::string_view> next_filled_line(LineReader& lines) {
    while (const auto line = lines.next()) {
        if (line->find_first_not_of(blanks) != std::string_view::npos) return line;
    }
    return std::nullopt;
}

}  // namespace

TraceReader::TraceReader(LineReader lines)
    : lines_{std::move(lines)}, document_{lines_.name(), JsonDocument::Comments::refused} {}

std::optional<Call> TraceReader::next() {
    for (;;) {
        if (std::optional<Call> call = calls_.take()) {
            call->line = call_line_;
            return call;
        }
        if (has_ended_) return std::nullopt;
        const std::optional<std::string_view> text = next_text();
        const std::optional<JsonValue> line = text ? parse(*text) : std::nullopt;
        if (!line) {
            end(text.has_value());
            continue;
        }
        const bool is_first = !std::exchange(started_, true);
        if (line->find("op") || !line->find("format")) {
            calls_.add(*line);
            continue;
        }
        if (!is_first) line->fail("only the first line may state the format");
        check_format(*line, format_name);
        line->allow_keys({"format", "version"});
    }
}

std::optional<std::string_view> TraceReader::next_text() {
    try {
        const std::optional<std::string_view> text = next_filled_line(lines_);
        if (!calls_.holds_a_call()) call_line_ = lines_.line_number();
        bytes_read_ += text.value_or("").size();
        return text;
    } catch (const NotText& fault) {
        if (!fault.is_cut_off || !started_) throw;
        if (!calls_.holds_a_call()) call_line_ = lines_.line_number() + 1;
        return "";
    }
}

void TraceReader::end(bool within_a_line) {
    has_ended_ = true;
    if (calls_.holds_a_call()) {
        warning_ = "warning: " + place() +
                   ": the trace was cut off inside this call, so its custom rules give their last answers";
        calls_.release();
    } else if (within_a_line) {
        warning_ = "warning: " + place() + ": the trace was cut off in this line, so it ends with the one before";
    }
}

std::optional<JsonValue> TraceReader::parse(std::string_view text) {
    const bool may_be_cut = !lines_.line_was_ended();
    // After a loss of power, a file can end in zeros where its last blocks were never written.
    if (may_be_cut) text = text.substr(0, text.find_last_not_of('\0') + 1);
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return std::nullopt;
    if (text[first] != '{')
        throw InputError{place_of(lines_.line_number()) + ": a trace has one JSON object on each line, not " +
                         in_quotes(text)};
    try {
        return document_.parse(text, lines_.line_number());
    } catch (const UnfinishedJson&) {
        if (!may_be_cut) throw;
        return std::nullopt;
    }
}

std::string TraceReader::account_of(const Call& call, const Status& status) const {
    const auto* refusal = std::get_if<Refusal>(&call.action);
    return (refusal != nullptr && refusal->has_place ? "" : place_of(call.line) + ": ") + std::string{status.message()};
}

std::string TraceReader::place_of(std::size_t line) const { return lines_.name() + ":" + std::to_string(line); }

bool is_trace(LineReader lines) {
    if (lines.name().ends_with(".jsonl") || lines.name().ends_with(".jsonl.zst")) return true;
    const std::string_view line = next_filled_line(lines).value_or("");
    const auto holds = [&](std::string_view word) {
        return line.find('"' + std::string{word} + '"') != std::string_view::npos;
    };
    return !holds("purview-scene") && (holds(format_name) || holds("op"));
}

}  // namespace purview::formats
