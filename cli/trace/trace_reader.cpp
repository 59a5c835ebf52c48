#include "cli/trace/trace_reader.hpp"

#include <utility>

#include "bench/input/arguments.hpp"
#include "bench/input/input_error.hpp"

namespace purview::cli {
namespace {

constexpr std::string_view format_name = "purview-trace";
constexpr std::string_view blanks = " \t";

std::optional<std::string_view> next_filled_line(bench::LineReader& lines) {
    while (const auto line = lines.next()) {
        if (line->find_first_not_of(blanks) != std::string_view::npos) return line;
    }
    return std::nullopt;
}

}  // namespace

TraceReader::TraceReader(bench::LineReader lines)
    : lines_{std::move(lines)}, document_{lines_.name(), bench::JsonDocument::Comments::refused} {}

std::optional<Call> TraceReader::next() {
    while (const auto text = next_filled_line(lines_)) {
        if (text->at(text->find_first_not_of(blanks)) != '{') {
            throw bench::InputError{place() + ": a trace has one JSON object on each line, not " +
                                    bench::in_quotes(*text)};
        }
        const bench::JsonValue line = document_.parse(*text, lines_.line_number());
        const bool is_first = !std::exchange(started_, true);
        if (line.find("op") || !line.find("format")) return read_call(line);
        if (!is_first) line.fail("only the first line may state the format");
        bench::check_format(line, format_name);
        line.allow_keys({"format", "version"});
    }
    return std::nullopt;
}

std::string TraceReader::place() const { return lines_.name() + ":" + std::to_string(lines_.line_number()); }

bool is_trace(bench::LineReader lines) {
    if (lines.name().ends_with(".jsonl")) return true;
    const std::string_view line = next_filled_line(lines).value_or("");
    const auto holds = [&](std::string_view word) {
        return line.find('"' + std::string{word} + '"') != std::string_view::npos;
    };
    return !holds("purview-scene") && (holds(format_name) || holds("op"));
}

}  // namespace purview::cli
