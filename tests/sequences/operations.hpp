// The calls of a random sequence that an operator would make: prefabs, names, snapshots and hand-offs.
#pragma once

#include <memory>

#include "tests/sequences/picker.hpp"
#include "tests/sequences/script.hpp"

namespace purview::test {

/// Saves the engine and loads that again, which to the reference is nothing.
std::shared_ptr<const Call> reload();

class Operations {
public:
    Operations(Script& script, Picker& pick) : script_{script}, pick_{pick} {}

    void change();

private:
    void spawn_prefab();
    PrefabNode node(std::size_t index);
    void name_something();

    Script& script_;
    Picker& pick_;
};

}  // namespace purview::test
