#include "formats/line_reader.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include "formats/input_error.hpp"
#include "formats/zstd_streams.hpp"
#include "record/path.hpp"

namespace purview::formats {
namespace {

constexpr std::size_t chunk_size = std::size_t{1} << 16U;

using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

Converter open_converter(const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    Converter converter{ucnv_open(encoding, &status), ucnv_close};
    ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) throw InputError{"--encoding: unknown encoding " + in_quotes(encoding)};
    return converter;
}

/// Files that were joined end to end have one at the start of each part.
std::string_view without_byte_order_mark(std::string_view line) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    while (line.starts_with(mark)) line.remove_prefix(mark.size());
    return line;
}

}  // namespace

/// ICU's conversion to UTF-8, a piece at a time. It stops for good at the first fault.
class LineReader::Decoder {
public:
    explicit Decoder(const char* encoding) : from_{open_converter(encoding)} {}

    void append(std::string_view bytes, bool is_last, std::string& text) {
        const char* source = bytes.data();
        do {
            char* target = output_.data();
            status = U_ZERO_ERROR;
            ucnv_convertEx(to_.get(), from_.get(), &target, output_.data() + output_.size(), &source,
                           bytes.data() + bytes.size(), pivot_.data(), &pivot_read_, &pivot_written_,
                           pivot_.data() + pivot_.size(), 0, static_cast<UBool>(is_last), &status);
            text.append(output_.data(), target);
        } while (status == U_BUFFER_OVERFLOW_ERROR);
    }

    UErrorCode status = U_ZERO_ERROR;

private:
    Converter from_, to_ = open_converter("UTF-8");
    std::array<char, chunk_size> output_{};
    std::array<UChar, 1'024> pivot_{};
    UChar *pivot_read_ = pivot_.data(), *pivot_written_ = pivot_.data();
};

LineReader::LineReader(std::string name, std::unique_ptr<std::istream> stream)
    : name_{std::move(name)}, stream_{std::move(stream)} {}

LineReader LineReader::open(const std::string& path) {
    if (path == "-") {
        auto input = std::make_unique<std::istream>(std::cin.rdbuf());
        input->tie(&std::cout);
        return {"<stdin>", std::move(input)};
    }
    std::error_code ignored;
    if (std::filesystem::is_directory(record::path_of(path), ignored))
        throw InputError{path + ": is a directory, not a file"};
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file) throw InputError{path + ": cannot open: " + std::generic_category().message(errno)};
    if (is_compressed(path)) return {path, decompressed(path, std::move(file))};
    return {path, std::move(file)};
}

LineReader LineReader::from_text(std::string name, std::string_view text) {
    return {std::move(name), std::make_unique<std::istringstream>(std::string{text})};
}

void LineReader::set_encoding(const std::string& encoding) {
    open_converter(encoding.c_str());
    encoding_ = encoding;
}

LineReader LineReader::opening() {
    for (bool has_more = true; has_more && text_.size() < chunk_size;) {
        try {
            has_more = refill();
        } catch (const NotText&) {
            // `next` throws it again, at its line.
            has_more = false;
        }
    }
    return from_text(name_, text_);
}

std::optional<std::string_view> LineReader::next() {
    const auto has_more = [this](std::size_t offset) { return start_ + offset < text_.size() || refill(); };
    if (std::exchange(after_carriage_return_, false) && has_more(0) && text_[start_] == '\n') ++start_;
    if (!has_more(0)) return std::nullopt;

    std::size_t length = 0;
    bool ended = false;
    while (!ended && has_more(length)) {
        // A little at a time, or a file without line feeds would be searched far ahead for each line.
        const std::string_view unread = std::string_view{text_}.substr(start_ + length, 256);
        const std::string_view to_feed = unread.substr(0, unread.find('\n'));
        const std::size_t letters = std::min(to_feed.find('\r'), to_feed.size());
        ended = letters < unread.size();
        after_carriage_return_ = letters < to_feed.size();
        length += letters;
        if (length > longest_line)
            throw InputError{place() + "the line is longer than the limit of " + std::to_string(longest_line) +
                             " bytes"};
    }
    const std::string_view line = std::string_view{text_}.substr(start_, length);
    start_ += length + (ended ? 1 : 0);
    ++line_number_;
    line_was_ended_ = ended;
    return without_byte_order_mark(line);
}

/// False at the end of the input.
bool LineReader::refill() {
    text_.erase(0, std::exchange(start_, 0));
    const std::size_t before = text_.size();
    constexpr std::size_t longest_mark = 4;
    for (bool has_more = true; text_.size() == before;) {
        if (decoder_ && U_FAILURE(decoder_->status)) {
            throw NotText{place() + "this is not " + encoding_ + " text", decoder_->status == U_TRUNCATED_CHAR_FOUND};
        }
        if (!has_more) break;
        has_more = read_bytes();
        if (!decoder_) {
            if (has_more && bytes_.size() < longest_mark) continue;
            UErrorCode status = U_ZERO_ERROR;
            const auto size = static_cast<std::int32_t>(bytes_.size());
            if (const char* stated = ucnv_detectUnicodeSignature(bytes_.data(), size, nullptr, &status))
                encoding_ = stated;
            decoder_ = std::make_shared<Decoder>(encoding_.c_str());
        }
        decoder_->append(bytes_, !has_more, text_);
        bytes_.clear();
    }
    return text_.size() > before;
}

/// Waits for one byte and no more, since a pipe's writer may be waiting for the answer to what it has sent.
bool LineReader::read_bytes() {
    char first = 0;
    if (!stream_->get(first)) {
        if (stream_->bad()) throw InputError{place() + "cannot read: " + std::generic_category().message(errno)};
        return false;
    }
    bytes_ += first;
    const std::size_t held = bytes_.size();
    bytes_.resize(held + chunk_size);
    bytes_.resize(held + static_cast<std::size_t>(stream_->readsome(&bytes_[held], chunk_size)));
    return true;
}

/// Of the line being read.
std::string LineReader::place() const { return name_ + ":" + std::to_string(line_number_ + 1) + ": "; }

bool LineReader::read_while(const std::function<bool(std::string_view)>& take) try {
    for (auto line = next(); line && take(*line); line = next()) continue;
    return true;
} catch (const NotText& fault) {
    if (!fault.is_cut_off) throw;
    return false;
}

}  // namespace purview::formats
