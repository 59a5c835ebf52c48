// Makes choices from a fuzzer's input. libFuzzer has a class for this, but it comes only with Clang.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace purview::fuzz {

/// Past the end it reads zeros, which give the first choice, and false.
class Bytes {
public:
    explicit Bytes(std::string_view input) : rest_{input} {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::uint8_t byte() {
        if (rest_.empty()) return 0;
        const auto first = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        return first;
    }

    /// Of so many bytes.
    std::uint64_t number(std::size_t size) {
        std::uint64_t value = 0;
        for (; size > 0; --size) value = value << 8U | byte();
        return value;
    }

    std::size_t below(std::size_t bound) { return byte() % bound; }
    bool one_in(std::size_t times) { return below(times) == times - 1; }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return std::data(choices)[below(choices.size())];
    }

private:
    std::string_view rest_;
};

}  // namespace purview::fuzz
