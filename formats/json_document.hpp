// Parsed JSON that remembers where each value stood, so that a fault can name its line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace purview::formats {

class JsonValue;

/// Parsing again reuses its memory, and ends the life of the values from before.
class JsonDocument {
public:
    static constexpr std::size_t deepest_nesting = 64;
    static constexpr std::size_t most_values = 1'000'000;

    enum class Comments : std::uint8_t { refused, allowed };

    JsonDocument(std::string file, Comments comments) : file_{std::move(file)}, comments_{comments} {}

    /// `text` starts on `first_line` of the file. Throws `InputError`.
    JsonValue parse(std::string_view text, std::size_t first_line = 1);

private:
    friend JsonValue;
    class Builder;

    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    /// A part of `strings_`.
    struct Slice {
        std::uint32_t start = 0, size = 0;
    };

    /// Nodes lie in the order of the text, so a node's descendants follow it, up to `end`.
    struct Node {
        Kind kind = Kind::null;
        bool truth = false;
        std::uint32_t parent = 0, end = 0;
        /// Where in the text it was recognised.
        std::uint32_t offset = 0;
        Slice key{}, string{};
        double number = 0;
        /// A number that was written as an unsigned integer, which a double may not hold.
        std::optional<std::uint64_t> exact{};
    };

    [[nodiscard]] std::string_view view(Slice slice) const { return {strings_.data() + slice.start, slice.size}; }
    /// "file:line"
    [[nodiscard]] std::string line_at(std::size_t offset) const;

    std::string file_;
    Comments comments_;
    std::size_t first_line_ = 1;
    std::string text_, strings_;
    std::vector<Node> nodes_;
};

}  // namespace purview::formats
