// Holds docs/recipes.md and docs/guide.md to the code that is tested.
#include <algorithm>
#include <cstddef>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

/// What stands between each line that begins with `opening` and the next that is `closing`, less the indent of those.
std::vector<std::string> regions(const std::string& path, std::string_view opening, std::string_view closing) {
    std::ifstream file{PURVIEW_SOURCE_DIR "/" + path};
    REQUIRE(file.is_open());
    std::vector<std::string> found;
    std::optional<std::size_t> indent;
    for (std::string line; std::getline(file, line);) {
        const std::size_t start = line.find_first_not_of(' ');
        const std::string text = start == std::string::npos ? "" : line.substr(start);
        if (indent && text == closing) {
            indent.reset();
        } else if (indent) {
            found.back() += (text.empty() ? text : line.substr(*indent)) + '\n';
        } else if (text.starts_with(opening)) {
            indent = start;
            found.emplace_back();
        }
    }
    return found;
}

void check_page(const std::string& page, const std::string& source) {
    std::vector<std::string> blocks = regions(page, "```", "```"), tested = regions(source, "// [page]", "// [/page]");
    REQUIRE_FALSE(blocks.empty());
    REQUIRE(blocks.size() == tested.size());
    std::ranges::sort(blocks);
    std::ranges::sort(tested);
    for (std::size_t i = 0; i < blocks.size(); ++i) CHECK(blocks[i] == tested[i]);
}

}  // namespace

TEST_CASE("the blocks of each page are the marked regions of its source") {
    check_page("docs/recipes.md", "tests/recipes/server.hpp");
    check_page("docs/guide.md", "tests/recipes/guide_test.cpp");
}

}  // namespace purview::test
