#include <string>
#include <vector>

#include "bench/input/input_error.hpp"
#include "bench/input/json_value.hpp"
#include "bench/input/line_reader.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using bench::JsonDocument;
using bench::LineReader;
using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
    LineReader reader = LineReader::from_text("f", text);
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

TEST_CASE("UTF-16 is read in either byte order, with or without a mark") {
    const bool big_endian = GENERATE(false, true);
    const std::u16string mark = GENERATE(std::u16string{}, std::u16string{u"\uFEFF"});
    const std::string bytes = utf16(mark + u"a\u00E9\r\n\u20AC\U0001F600", big_endian);
    CHECK(lines_of(bytes) == Lines{"a\xC3\xA9", "\xE2\x82\xAC\xF0\x9F\x98\x80"});
    CHECK_THROWS_WITH(lines_of(bytes + 'x'), "f:2: the UTF-16 text ends in the middle of a character");
}

TEST_CASE("UTF-16 without a mark may open in any script") {
    const bool big_endian = GENERATE(false, true);
    // Cyrillic; a character with a zero byte; and one with the byte of a line feed.
    CHECK(lines_of(utf16(u"\u042F\n1,2", big_endian)) == Lines{"\xD0\xAF", "1,2"});
    CHECK(lines_of(utf16(u"\u4E00\n1,2", big_endian)) == Lines{"\xE4\xB8\x80", "1,2"});
    CHECK(lines_of(utf16(u"\u4E0A\n1,2", big_endian)) == Lines{"\xE4\xB8\x8A", "1,2"});
}

TEST_CASE("zero bytes further on do not make a file UTF-16") {
    const std::string workbook{"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0", 14};
    CHECK(lines_of(workbook) == Lines{workbook});
    CHECK(lines_of("1,2\n" + std::string(8, '\0')).front() == "1,2");
    CHECK(lines_of("{\"a\":1}\n" + utf16(u"appended", false)).front() == "{\"a\":1}");
}

TEST_CASE("a line ending or a character may straddle two reads") {
    constexpr std::size_t count = 40'000;
    std::string narrow;
    std::u16string wide;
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
    CHECK(bench::in_quotes("a\n\x1B[2J") == R"("a\x0a\x1b[2J")");
    CHECK(bench::in_quotes(std::string(59, 'x') + "\xC3\xA9 and on") == '"' + std::string(59, 'x') + "...\"");
}

}  // namespace purview::test
