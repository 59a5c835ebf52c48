#include "tests/fuzz/targets.hpp"

#include <array>

namespace purview::fuzz {

const Target& target_of(std::string_view flag) {
    static constexpr std::array targets{
        Target{"sequence", fuzz_sequence, false}, Target{"c", fuzz_c, false},
        Target{"trace", fuzz_trace, true},        Target{"scene", fuzz_scene, true},
        Target{"table", fuzz_table, true},        Target{"snapshot", fuzz_snapshot, false},
#ifdef PURVIEW_HAS_ZONES
        Target{"zones", fuzz_zones, false},
#endif
    };
    std::string names;
    for (const Target& target : targets) {
        if (flag == "--target=" + std::string{target.name}) return target;
        names.append(names.empty() ? "" : "|").append(target.name);
    }
    throw std::invalid_argument{"the first argument must be --target=" + names};
}

}  // namespace purview::fuzz
