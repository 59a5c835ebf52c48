// Random arguments: mostly good, often on an edge, and now and then bad.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <vector>

#include "tests/reference/reference.hpp"
#include "tests/sequences/style.hpp"

namespace purview::test {

class Picker {
public:
    /// It looks at `world` to know what exists.
    Picker(std::uint64_t seed, Style style, const Reference& world);

    // The standard distributions differ between libraries, and a seed must not.
    std::size_t below(std::size_t bound) { return random_() % bound; }
    bool chance(double probability) { return static_cast<double>(random_() >> 11U) * 0x1p-53 < probability; }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return std::data(choices)[below(choices.size())];
    }
    /// `value` with that probability, and otherwise none.
    template <class T>
    std::optional<T> maybe(double probability, T value) {
        return chance(probability) ? std::optional{value} : std::nullopt;
    }

    IdentityId identity();
    IdentityId new_identity();
    PlayerId player();
    PlayerId new_player();
    RuleSetId rule_set_id();

    /// Anywhere in the world.
    Vec3 position();
    /// A step, a jump, or a place on the edge of another object's range. Always legal.
    Vec3 destination(IdentityId object);
    Vec3 wild_position();
    int layer();
    RuleSet rule_set();
    RuleSet distance_rule_set() { return {.rules = {distance_rule()}}; }
    ComponentOptions component_options();
    SpawnOptions spawn_options();
    Config config();

    /// Rule sets are numbered from 1 to this.
    static constexpr std::uint32_t rule_sets = 5;

private:
    template <class Id>
    Id pick(std::size_t pool, bool existing);
    bool blunder() { return chance(0.02); }
    float offset(float extent);
    float wild_number();
    Vec3 around(Vec3 centre, float extent);
    Vec3 on_an_edge();
    DistanceRule distance_rule();
    Rule rule();
    std::vector<PlayerId> list();

    std::mt19937_64 random_;
    Style style_;
    const Reference& world_;
    /// The nth id of a pool is `first_id_ + n * id_step_`, wrapping around.
    std::uint64_t first_id_, id_step_;
    /// Whether coordinates are whole numbers, so that many distances equal a range exactly.
    bool lattice_;
    /// The world's height, as a share of its extent.
    float height_;
};

}  // namespace purview::test
