// The long and the awkward trials of docs/reliability.md.
#include <charconv>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "bench/stress/trials.hpp"

int main(int argc, char** argv) try {
    constexpr std::size_t least = 1'000;
    const std::vector<std::string> words(argv + 1, argv + argc);
    std::size_t size = 0;
    if (words.size() == 2) {
        const char* const end = words[1].data() + words[1].size();
        if (std::from_chars(words[1].data(), end, size).ptr != end) size = 0;
    }
    if (size < least || (words[0] != "soak" && words[0] != "awkward")) {
        std::cerr << "usage: purview_stress soak TICKS\n       purview_stress awkward IDENTITIES\n"
                  << "Either number is at least " << least << ".\n";
        return 2;
    }
    (words[0] == "soak" ? purview::bench::soak : purview::bench::try_awkward_worlds)(size, std::cout);
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << "purview_stress: " << error.what() << '\n';
    return EXIT_FAILURE;
}
