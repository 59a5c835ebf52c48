#include "tests/fuzz/text_edits.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string_view>

namespace purview::fuzz {
namespace {

constexpr auto edge_values = std::to_array<std::string_view>(
    {"0",    "1",    "2",     "3",     "7",    "10",     "31",         "32",         "64",
     "65",   "100",  "1024",  "-1",    "-0.0", "0.5",    "0.001",      "1e-9",       "1e-45",
     "1e6",  "1e9",  "1e12",  "-1e12", "1e39", "1e999",  "4294967295", "4294967296", "18446744073709551615",
     "null", "true", "false", "[]",    "{}",   "\"nan\""});

struct Stretch {
    std::size_t start, size;
};

class TextEditor {
public:
    TextEditor(std::string& text, unsigned seed) : text_{text}, random_{seed} {}

    void edit() {
        const std::size_t choice = below(8);
        if (choice < 4) {
            replace(run_of("0123456789.-"), std::string{edge_values.at(below(edge_values.size()))});
        } else if (choice < 6) {
            const std::string_view letters = choice == 4 ? "0123456789.-" : "abcdefghijklmnopqrstuvwxyz_";
            const std::string other = text_of(run_of(letters));
            replace(run_of(letters), other);
        } else {
            const Stretch taken = line();
            const std::string moved = text_of(taken);
            if (choice == 6) replace(taken, "");
            if (below(4) != 0) replace({line().start, 0}, moved);
        }
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }
    [[nodiscard]] std::string text_of(Stretch stretch) const { return text_.substr(stretch.start, stretch.size); }
    void replace(Stretch stretch, const std::string& with) { text_.replace(stretch.start, stretch.size, with); }

    /// The first after a random place, or else the empty end.
    Stretch run_of(std::string_view letters) {
        const std::size_t inside = text_.find_first_of(letters, below(text_.size() + 1));
        if (inside == std::string::npos) return {text_.size(), 0};
        const std::size_t start = text_.find_last_not_of(letters, inside) + 1;  // 0 if there is none
        return {start, text_.find_first_not_of(letters, inside) - start};
    }

    Stretch line() {
        const std::size_t start = text_.rfind('\n', below(text_.size() + 1)) + 1;
        return {start, std::min(text_.find('\n', start), text_.size()) + 1 - start};
    }

    std::string& text_;
    std::minstd_rand random_;
};

}  // namespace

void edit_text(std::string& text, unsigned seed) { TextEditor{text, seed}.edit(); }

}  // namespace purview::fuzz
