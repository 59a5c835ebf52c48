#include "formats/zstd_streams.hpp"

#include <zstd.h>

#include <cerrno>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "formats/input_error.hpp"
#include "record/files.hpp"

namespace purview::formats {
namespace {

class Decompressor final : private std::streambuf, public std::istream {
public:
    Decompressor(std::string name, std::unique_ptr<std::istream> source)
        : std::istream{this}, name_{std::move(name)}, source_{std::move(source)} {
        if (!context_) throw std::bad_alloc{};
        exceptions(badbit);
    }

private:
    std::streambuf::int_type underflow() override {
        ZSTD_outBuffer output{text_.data(), text_.size(), 0};
        // The context may hold text even when there is no more input.
        do {
            const std::size_t before = input_.pos;
            const std::size_t result = ZSTD_decompressStream(context_.get(), &output, &input_);
            if (ZSTD_isError(result) != 0)
                throw InputError{name_ + ": cannot decompress: " + ZSTD_getErrorName(result)};
            if (output.pos > 0 || input_.pos > before) is_in_frame_ = result != 0;
        } while (output.pos == 0 && (input_.pos < input_.size || refill()));
        // Readers of text know a file that is cut off by its ending inside a character.
        if (output.pos == 0 && std::exchange(is_in_frame_, false) && ends_in_ascii_) text_[output.pos++] = '\xC3';
        if (output.pos > 0) ends_in_ascii_ = static_cast<unsigned char>(text_[output.pos - 1]) < 0x80;
        setg(text_.data(), text_.data(), text_.data() + output.pos);
        return output.pos == 0 ? std::char_traits<char>::eof() : std::char_traits<char>::to_int_type(text_.front());
    }

    bool refill() {
        source_->read(bytes_.data(), static_cast<std::streamsize>(bytes_.size()));
        if (source_->bad()) throw InputError{name_ + ": cannot read: " + std::generic_category().message(errno)};
        input_ = {bytes_.data(), static_cast<std::size_t>(source_->gcount()), 0};
        return input_.size > 0;
    }

    std::string name_;
    std::unique_ptr<std::istream> source_;
    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::vector<char> bytes_ = std::vector<char>(ZSTD_DStreamInSize());
    std::vector<char> text_ = std::vector<char>(ZSTD_DStreamOutSize());
    ZSTD_inBuffer input_{};
    bool is_in_frame_ = false, ends_in_ascii_ = true;
};

/// Each piece is a frame of its own, so the file is whole after every write, and needs no ending.
class Compressor {
public:
    explicit Compressor(record::File file) : file_{std::move(file)} {
        if (!context_) throw std::bad_alloc{};
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
    }

    bool write(std::string_view text) {
        frame_.resize(ZSTD_compressBound(text.size()));
        const std::size_t size = ZSTD_compress2(context_.get(), frame_.data(), frame_.size(), text.data(), text.size());
        return file_ && ZSTD_isError(size) == 0 && record::write_all(file_.get(), {frame_.data(), size}) == 0;
    }

private:
    record::File file_;
    std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::vector<char> frame_;
};

}  // namespace

std::unique_ptr<std::istream> decompressed(std::string name, std::unique_ptr<std::istream> compressed) {
    return std::make_unique<Decompressor>(std::move(name), std::move(compressed));
}

Engine create_engine(Config config) {
    if (!is_compressed(config.record_to)) return Engine::create(config).value();
    const std::string path = std::exchange(config.record_to, {});
    Engine engine = Engine::create(config).value();
    const auto compressor = std::make_shared<Compressor>(record::open_for_recording(path).value());
    engine.start_recording({.sink = [compressor](std::string_view text) { return compressor->write(text); }}).check();
    return engine;
}

}  // namespace purview::formats
