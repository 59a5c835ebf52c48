#include "formats/json_document.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "formats/input_error.hpp"
#include "formats/json_value.hpp"

namespace purview::formats {
namespace {

using Json = nlohmann::json;

/// The parser does not say where a value stands, so its input counts what has been read.
struct CountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    reference operator*() const { return *letter; }
    CountingIterator& operator++() {
        ++letter;
        ++*count;
        return *this;
    }
    bool operator==(const CountingIterator& other) const { return letter == other.letter; }

    const char* letter;
    std::uint32_t* count;
};

/// The parser's account of a syntax error, less its own idea of the place and its unbounded quotation.
std::string syntax_fault(std::string_view message, const std::string& token) {
    const auto mentions = [&](std::string_view part) { return message.find(part) != std::string_view::npos; };
    if (mentions("unexpected '}'; expected string literal")) return "remove the comma before this }";
    if (mentions("unexpected ']'; expected '['")) return "remove the comma before this ]";

    constexpr std::string_view separator = " - ";
    if (mentions(separator)) message.remove_prefix(message.find(separator) + separator.size());
    const std::size_t quotation = message.find("; last read: ");
    if (quotation == std::string_view::npos) return std::string{message};
    const std::size_t shown = std::min<std::size_t>(token.size(), 20);
    return std::string{message.substr(0, quotation)} + " near " + in_quotes(token.substr(token.size() - shown));
}

}  // namespace

/// Takes the events of nlohmann's SAX interface.
class JsonDocument::Builder {
public:
    explicit Builder(JsonDocument& document) : document_{document} {}

    void build() {
        const std::string& text = document_.text_;
        // The parser would take it for the end of the text, and drop the rest unread.
        if (const std::size_t zero = text.find('\0'); zero != std::string::npos) fail(zero, "a zero byte is not text");
        do {
            document_.nodes_.clear();
            document_.strings_.clear();
            read_ = open_ = 0;
            depth_ = 0;
            key_ = {};
        } while (!Json::sax_parse(CountingIterator{text.data(), &read_},
                                  CountingIterator{text.data() + text.size(), &read_}, this, Json::input_format_t::json,
                                  true, document_.comments_ == Comments::allowed));
    }

    bool null() { return add({.kind = Kind::null}); }
    bool boolean(bool truth) { return add({.kind = Kind::boolean, .truth = truth}); }
    bool number_integer(std::int64_t whole) {
        return add({.kind = Kind::number, .number = static_cast<double>(whole)});
    }
    bool number_unsigned(std::uint64_t whole) {
        return add({.kind = Kind::number, .number = static_cast<double>(whole), .exact = whole});
    }
    bool number_float(double number, const std::string& spelling) {
        return add({.kind = Kind::number, .string = keep(spelling), .number = number});
    }
    bool string(const std::string& text) { return add({.kind = Kind::string, .string = keep(text)}); }
    bool binary(const Json::binary_t& /*bytes*/) { fail(read_, "binary data"); }
    bool key(const std::string& text) {
        key_ = keep(text);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    /// Returns only to have the text parsed again.
    bool parse_error(std::size_t position, const std::string& token, const Json::exception& error) {
        constexpr int number_overflow = 406, most_overflows = 16;
        if (error.id != number_overflow) {
            const std::string fault =
                placed(std::max<std::size_t>(position, 1) - 1, "not valid JSON: " + syntax_fault(error.what(), token));
            if (position > document_.text_.size()) throw UnfinishedJson{fault};
            throw InputError{fault};
        }
        if (++overflows_ > most_overflows) {
            fail(position - 1,
                 "more than the limit of " + std::to_string(most_overflows) + " numbers that no double can hold");
        }
        // 1e999 is valid JSON, and the only way to write a number that is not finite. The parser gives up on it, so
        // it is overwritten with one that is as far out of every range. None that overflows is shorter.
        std::string huge = token.starts_with('-') ? "-1e308" : "1e308";
        huge.resize(token.size(), ' ');
        document_.text_.replace(position - token.size(), token.size(), huge);
        return false;
    }

private:
    Slice keep(const std::string& text) {
        const Slice slice{static_cast<std::uint32_t>(document_.strings_.size()),
                          static_cast<std::uint32_t>(text.size())};
        document_.strings_ += text;
        return slice;
    }

    bool add(Node node) {
        std::vector<Node>& nodes = document_.nodes_;
        if (nodes.size() == most_values)
            fail(read_ - 1, "more than the limit of " + std::to_string(most_values) + " values");
        node.parent = open_;
        node.end = static_cast<std::uint32_t>(nodes.size() + 1);
        node.offset = read_ - 1;
        node.key = std::exchange(key_, {});
        nodes.push_back(node);
        return true;
    }

    bool open(Kind kind) {
        if (++depth_ > deepest_nesting)
            fail(read_ - 1, "nested deeper than the limit of " + std::to_string(deepest_nesting));
        add({.kind = kind});
        open_ = document_.nodes_.back().end - 1;
        return true;
    }

    bool close() {
        Node& container = document_.nodes_[open_];
        container.end = static_cast<std::uint32_t>(document_.nodes_.size());
        open_ = container.parent;
        --depth_;
        return true;
    }

    [[noreturn]] void fail(std::size_t offset, const std::string& cause) const {
        throw InputError{placed(offset, cause)};
    }

    [[nodiscard]] std::string placed(std::size_t offset, const std::string& cause) const {
        const std::string_view before = std::string_view{document_.text_}.substr(0, offset);
        const std::size_t line_start = before.rfind('\n') + 1;  // 0 if there is none
        const std::size_t column = before.size() - line_start + 1;
        return document_.line_at(offset) + ":" + std::to_string(column) + ": " + cause;
    }

    JsonDocument& document_;
    std::uint32_t read_ = 0;
    /// The innermost container that has not ended.
    std::uint32_t open_ = 0;
    std::size_t depth_ = 0;
    Slice key_;
    int overflows_ = 0;
};

JsonValue JsonDocument::parse(std::string_view text, std::size_t first_line) {
    text_ = text;
    first_line_ = first_line;
    Builder{*this}.build();
    return {*this, 0};
}

std::string JsonDocument::line_at(std::size_t offset) const {
    const auto breaks = std::ranges::count(std::string_view{text_}.substr(0, offset), '\n');
    return file_ + ":" + std::to_string(first_line_ + static_cast<std::size_t>(breaks));
}

}  // namespace purview::formats
