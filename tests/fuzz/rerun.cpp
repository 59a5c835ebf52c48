// Runs a fuzz target on saved inputs, without libFuzzer: fuzz_rerun --target=trace FILE...
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "tests/fuzz/targets.hpp"

int main(int argc, char** argv) try {
    using namespace purview::fuzz;
    const Target& target = target_of(argc > 1 ? argv[1] : "");
    expect(argc > 2, "there is an input");
    for (const char* path : std::span{argv + 2, argv + argc}) {
        std::cerr << path << '\n';
        const std::ifstream file{path, std::ios::binary};
        expect(file.is_open(), "the file can be read");
        std::ostringstream input;
        input << file.rdbuf();
        target.run(input.str());
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
