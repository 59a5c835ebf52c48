#include <string>
#include <vector>

#include "formats/input_error.hpp"
#include "formats/json_value.hpp"
#include "formats/line_reader.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using formats::JsonDocument;
using formats::LineReader;
using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text, const std::string& encoding = {}) {
    LineReader reader = LineReader::from_text("f", text);
    if (!encoding.empty()) reader.set_encoding(encoding);
    Lines lines;
    while (const auto line = reader.next()) lines.emplace_back(*line);
    return lines;
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const auto high = static_cast<char>(unit / 256), low = static_cast<char>(unit % 256);
        bytes += {big_endian ? high : low, big_endian ? low : high};
    }
    return bytes;
}

}  // namespace

TEST_CASE("lines end in LF, CRLF, CR or the end of the file") {
    CHECK(lines_of("a\nb\r\nc\rd") == Lines{"a", "b", "c", "d"});
    CHECK(lines_of("a\r\n\r\n\nb\n") == Lines{"a", "", "", "b"});
    CHECK(lines_of("a") == Lines{"a"});
    CHECK(lines_of("").empty());
    CHECK(lines_of("\xEF\xBB\xBF{}\n\xEF\xBB\xBF[]") == Lines{"{}", "[]"});
}

TEST_CASE("a byte-order mark or a name gives the encoding") {
    const bool big_endian = GENERATE(false, true);
    const std::u16string text = u"a\u00E9\r\n\u20AC\U0001F600";
    const Lines expected{"a\xC3\xA9", "\xE2\x82\xAC\xF0\x9F\x98\x80"};
    CHECK(lines_of(utf16(u"\uFEFF" + text, big_endian)) == expected);
    CHECK(lines_of(utf16(u"\uFEFF" + text, big_endian), "latin1") == expected);
    CHECK(lines_of(utf16(text, big_endian), big_endian ? "utf-16be" : "utf-16le") == expected);
    CHECK(lines_of("\x80\n\xE9", "windows-1252") == Lines{"\u20AC", "\u00E9"});
    CHECK(lines_of("\x93\x8C", "Shift_JIS") == Lines{"\u6771"});
}

TEST_CASE("bytes that are not text are refused at their line") {
    CHECK_THROWS_WITH(lines_of("a\nb\nBj\xF6rn\nc"), "f:3: this is not UTF-8 text");
    CHECK_THROWS_WITH(lines_of("a\r\xE9"), "f:2: this is not UTF-8 text");
    CHECK_THROWS_WITH(lines_of(utf16(u"\uFEFFa\nb", false) + 'x'), "f:2: this is not UTF-16LE text");
}

TEST_CASE("a look at the opening uses nothing up, and leaves a fault at its line") {
    LineReader reader = LineReader::from_text("f", "a\nb\n\xF6\n");
    CHECK(std::string{reader.opening().next().value()} == "a");
    CHECK(std::string{reader.next().value()} == "a");
    CHECK(std::string{reader.next().value()} == "b");
    CHECK_THROWS_WITH(reader.next(), "f:3: this is not UTF-8 text");
}

TEST_CASE("a line ending or a character may straddle two reads") {
    constexpr std::size_t count = 40'000;
    std::string narrow;
    std::u16string wide = u"\uFEFF";
    for (std::size_t line = 0; line < count; ++line) {
        narrow += "abc\r\n";
        wide += u"a\U0001F600\r\n";
    }
    CHECK((lines_of(narrow) == Lines(count, "abc")));
    CHECK((lines_of(utf16(wide, false)) == Lines(count, "a\xF0\x9F\x98\x80")));
}

TEST_CASE("lines, nesting and values are bounded") {
    const std::string longest(LineReader::longest_line, 'x');
    CHECK(lines_of(longest + '\n').size() == 1);
    CHECK_THROWS_WITH(lines_of("\nx" + longest), has_text("f:2: the line is longer than the limit"));

    JsonDocument document{"f", JsonDocument::Comments::refused};
    CHECK_NOTHROW(document.parse(std::string(64, '[') + std::string(64, ']')));
    CHECK_THROWS_WITH(document.parse(std::string(100'000, '[')), "f:1:65: nested deeper than the limit of 64");
    std::string many = "[0";
    for (std::size_t value = 0; value < JsonDocument::most_values; ++value) many += ",0";
    CHECK_THROWS_WITH(document.parse(many + ']'), has_text("more than the limit of 1000000 values"));
}

TEST_CASE("whole numbers are exact or refused") {
    JsonDocument document{"f", JsonDocument::Comments::refused};
    CHECK(document.parse("18446744073709551615").whole() == 18'446'744'073'709'551'615U);
    CHECK(document.parse("9007199254740993").whole() == 9'007'199'254'740'993U);
    CHECK(document.parse("7.0").whole() == 7);
    CHECK(document.parse("1e6").whole() == 1'000'000);
    const std::string bad =
        GENERATE("18446744073709551616", "9007199254740993.0", "-1", "1.5", "\"7\"", "true", "1e999");
    CHECK_THROWS_WITH(document.parse(bad).whole(), has_text("f:1: expected a whole number from 0 to"));
}

TEST_CASE("a number that overflows a double is read as a huge one") {
    JsonDocument document{"f", JsonDocument::Comments::refused};
    const auto items = document.parse("[1e999,-2e308,3]").items();
    CHECK(items.at(0).number() > 1e300);
    CHECK(items.at(1).number() < -1e300);
    CHECK(items.at(2).number() == 3);
}

TEST_CASE("a fault in JSON names its line and its path") {
    JsonDocument document{"f", JsonDocument::Comments::allowed};
    const auto root = document.parse("// note\n{\"a\": {\n\"b\": [1,\n2\n],\n\"sped\": 1}}");
    CHECK_THROWS_WITH(root.at("a").at("b").items().at(1).text(), "f:4: a.b[1]: expected a string, not 2");
    CHECK_THROWS_WITH(root.at("a").at("c"), "f:2: a: \"c\" is missing");
    CHECK_THROWS_WITH(root.at("a").allow_keys({"b", "share", "speed"}),
                      R"(f:6: a: unknown key "sped"; did you mean "speed"?)");

    CHECK_THROWS_WITH(document.parse(R"({"a":1,"a":2})").allow_keys({"a"}), "f:1: a: this key is given twice");
    CHECK_THROWS_WITH(document.parse(R"({"a":1,"a":2})").members(), "f:1: a: this key is given twice");
    CHECK_THROWS_WITH(document.parse("{\"a\":1,\n }"), "f:2:2: not valid JSON: remove the comma before this }");
    CHECK_THROWS_WITH(document.parse("[1,]", 7), "f:7:4: not valid JSON: remove the comma before this ]");
    CHECK_THROWS_WITH(document.parse(std::string{"{}\0x", 4}), "f:1:3: a zero byte is not text");
}

TEST_CASE("quoted text stays short and on one line") {
    CHECK(formats::printable("\xC2\x9B\xC2\x85\xE2\x80\xAE\xE2\x80\xAC\xE2\x80\xA8\xE2\x80\xA9") ==
          R"(\u009b\u0085\u202e\u202c\u2028\u2029)");
    CHECK(formats::printable("\x9B\xE2\x80!") == R"(\x9b\xe2\x80!)");
    CHECK(formats::printable("Bj\u00F6rn \U0001F469\u200D\U0001F52C") == "Bj\u00F6rn \U0001F469\u200D\U0001F52C");
    CHECK(formats::printable_json("\"\x7F\xC2\x9B\"") == R"("\u007f\u009b")");
    CHECK(formats::in_quotes("a\n\x1B[2J") == R"("a\x0a\x1b[2J")");
    CHECK(formats::in_quotes(std::string(59, 'x') + "\xC3\xA9 and on") == '"' + std::string(59, 'x') + "...\"");
}

}  // namespace purview::test
