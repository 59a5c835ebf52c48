// What libFuzzer calls. One program holds all the targets, and its first argument picks one.
#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.hpp"
#include "tests/fuzz/text_edits.hpp"

namespace {

const purview::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    chosen = &purview::fuzz::target_of(*count > 1 ? (*arguments)[1] : "");
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity, unsigned seed) {
    if (!chosen->reads_text || seed % 3 == 0) return LLVMFuzzerMutate(data, size, capacity);
    std::string text{reinterpret_cast<const char*>(data), size};
    purview::fuzz::edit_text(text, seed);
    return text.copy(reinterpret_cast<char*>(data), capacity);
}
}
