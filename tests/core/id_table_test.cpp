// The table of ids, held to a map.
#include "core/id_table.hpp"

#include <map>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("ids are found wherever their counter starts, and however far it steps") {
    using detail::none, detail::Slot;
    const std::uint64_t start = GENERATE(0ULL, 70'000ULL, (1ULL << 31U) - 900, (1ULL << 32U) - 900, ~0ULL - 900);
    const std::uint64_t step = GENERATE(1ULL, 64ULL, 1ULL << 32U, 0x9E37'79B9'7F4A'7C15ULL);
    detail::Pool pool{std::make_shared<detail::SystemMemory>(Allocator{})};
    detail::IdentityIds table{pool};
    std::map<IdentityId, Slot> expected;
    std::vector<IdentityId> living;
    std::vector<Slot> erased;
    std::mt19937 random{1};
    std::size_t wrong = 0;
    for (std::uint64_t count = 0; count < 2'000; ++count) {
        const IdentityId added = living.emplace_back(IdentityId{start + (count * step)});
        expected[added] = table.insert(added);
        // At first nearly all go again, and keep their slots, so that slots outgrow the table.
        if (random() % 100 < (count < 300 ? 95 : 40)) {
            std::swap(living[random() % living.size()], living.back());
            table.erase(erased.emplace_back(std::exchange(expected[living.back()], none)));
            living.pop_back();
        }
        for (; count > 300 && count % 50 == 0 && !erased.empty(); erased.pop_back()) table.release(erased.back());
        if (count % 37 != 0) continue;
        for (const auto& [id, slot] : expected) {
            const Slot quick = table.shortcut()(id);
            wrong += table.find(id) != slot || (quick != none && quick != slot) ? 1 : 0;
        }
    }
    CHECK(wrong == 0);
    CHECK(table.size() == living.size());
}

}  // namespace purview::test
