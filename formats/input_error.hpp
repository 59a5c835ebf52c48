// A fault in a file or a flag, and the words for it.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace purview::formats {

/// Its message is one line that names the file, the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// JSON that is right as far as it goes.
class UnfinishedJson : public InputError {
public:
    using InputError::InputError;
};

/// Bytes that are no character in the file's encoding.
class NotText : public InputError {
public:
    NotText(const std::string& message, bool at_end) : InputError{message}, is_cut_off{at_end} {}

    /// Whether the file only stops in the middle of a character.
    bool is_cut_off;
};

/// `text` with its controls, line separators, marks of direction and stray bytes spelled out, so that it stays on one
/// line and cannot drive a terminal.
[[nodiscard]] std::string printable(std::string_view text);
/// The same for a line of JSON, in JSON's own escapes.
[[nodiscard]] std::string printable_json(std::string_view line);

/// Printable, in double quotes, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Whether `name` is within a slip or two of `known`.
[[nodiscard]] bool is_misspelling(std::string_view name, std::string_view known);

/// Such as `unknown key "sped"; did you mean "speed"?`, where `kind` is "key".
[[nodiscard]] std::string unknown_name(std::string_view kind, std::string_view name,
                                       std::span<const std::string_view> known);

}  // namespace purview::formats
