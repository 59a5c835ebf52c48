// The headers among a host's macros: Unreal's `check`, and Eigen's matrices by rows.
#define check(expression) static_cast<void>(expression)  // NOLINT(readability-identifier-naming): Unreal names it
#define EIGEN_DEFAULT_TO_ROW_MAJOR

#include <array>
#include <vector>

#include "purview/eigen.hpp"
#include "purview/purview.hpp"
#include "tests/host/require.hpp"

namespace {

using ByColumns = Eigen::Matrix<float, 3, Eigen::Dynamic, Eigen::ColMajor>;

template <class Matrix>
constexpr bool is_taken = requires(const Matrix& matrix) { purview::positions_of(matrix); };

static_assert(!is_taken<Eigen::Matrix3Xf> && !is_taken<decltype(ByColumns{} * 2.0F)> && is_taken<ByColumns>);
static_assert(!is_taken<Eigen::Matrix<double, 3, Eigen::Dynamic, Eigen::ColMajor>>);

}  // namespace

int main() try {
    auto engine = purview::Engine::create().value();
    const std::vector<purview::IdentityId> ids{{1}, {2}};
    for (const purview::IdentityId id : ids) engine.spawn(id).or_fail();
    check(engine.tick().checked());

    const std::array<float, 8> floats{1, 2, 3, 4, 5, 6, 7, 8};
    const purview::StridedPositions mapped = purview::positions_of(Eigen::Map<const ByColumns>{floats.data(), 3, 2});
    REQUIRE(mapped.first == floats.data());
    const Eigen::Map<const Eigen::Matrix<float, 4, Eigen::Dynamic, Eigen::ColMajor>> padded{floats.data(), 4, 2};
    engine.set_positions(ids, purview::positions_of(padded.topRows<3>())).or_fail();
    REQUIRE(engine.describe(ids[1]).value().position == purview::Vec3{5, 6, 7});
} catch (const std::exception&) {
    return EXIT_FAILURE;
}
