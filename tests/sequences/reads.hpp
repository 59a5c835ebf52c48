// The const calls of a random sequence.
#pragma once

#include "tests/sequences/picker.hpp"
#include "tests/sequences/script.hpp"

namespace purview::test {

/// An engine makes the lists behind `visible` and `observers` when they are first read, keeps them up while they
/// are, and drops them when they are not. So each sequence reads each kind always, rarely or never.
/// The same goes for queries, the first of which widens the index.
class Reads {
public:
    Reads(Script& script, Picker& pick);

    /// A few reads, of ids that may not exist.
    void sample();
    void after_tick();
    /// Every read there is, whatever the habits.
    void everything();

private:
    void read_back(IdentityId id);
    void read_back(PlayerId player);
    void read_views();
    void read_tiers(PlayerId player);
    /// What only a game with features reads.
    void read_features(PlayerId player, IdentityId id);
    void query_reach();
    void query_region();
    void read_observers();
    /// All of a small world's identities, or some of a large one's.
    std::vector<IdentityId> some_identities();

    Script& script_;
    Picker& pick_;
    /// The chance of reading, at each opportunity.
    double visible_habit_, observers_habit_, tiers_habit_, query_habit_;
};

}  // namespace purview::test
