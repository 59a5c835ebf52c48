// The calls about line of sight in a random sequence.
#include "reference/geometry.hpp"
#include "tests/sequences/feature_author.hpp"

namespace purview::test {
namespace {

/// Changes what the raycasts answer in a box, and tells the engine.
class Rebuild final : public Call {
public:
    Rebuild(Weather& weather, const command::InvalidateSight& part)
        : weather_{weather}, number_{weather.rebuilt.size()}, part_{part}, command_{part}, plain_{as_call(command_)} {}

    [[nodiscard]] std::string text() const override { return plain_->text() + " after rebuilding it"; }
    [[nodiscard]] const Command* as_command() const override { return &command_; }
    Answer on(Engine& engine) const override { return rebuild(plain_->on(engine)); }
    Answer on(Reference& reference) const override { return rebuild(plain_->on(reference)); }

private:
    Answer rebuild(Answer told) const {
        if (told.faults.empty()) weather_.rebuilt[number_] = part_;
        return told;
    }

    Weather& weather_;
    std::uint64_t number_;
    command::InvalidateSight part_;
    Command command_;
    std::shared_ptr<const Call> plain_;
};

}  // namespace

void FeatureAuthor::build_level() {
    for (int count = 0; count < 10; ++count) script_.add(command::AddMesh{pick_.mesh_id(), pick_.mesh()});
    for (std::size_t count = 0; count < Picker::occluders; ++count)
        script_.add(command::SetOccluder{pick_.occluder_id(), pick_.occluder()});
}

void FeatureAuthor::change_mesh() {
    const MeshId id = pick_.mesh_id();
    script_.add(pick_.chance(0.5) ? as_call(command::AddMesh{id, pick_.mesh()}) : as_call(command::RemoveMesh{id}));
    script_.add(PURVIEW_READ(mesh, id));
}

/// Mostly one thing about it changes, so that the rest of the world may sleep.
void FeatureAuthor::change_occluder() {
    const OccluderId id = pick_.occluder_id();
    const Occluder other = pick_.occluder();
    if (!world_.contains(id))
        return script_.add(pick_.chance(0.9) ? as_call(command::SetOccluder{id, other})
                                             : as_call(command::RemoveOccluder{id}));

    const Occluder before = world_.describe(id);
    Occluder now = before;
    switch (pick_.below(9)) {
        case 0: now = other; break;
        case 1: now.position = other.position; break;
        case 2: now.position.x += 1; break;
        case 3: now.space = other.space; break;
        case 4: now.layer = other.layer; break;
        case 5: now.one_sided = !now.one_sided; break;
        default: now.enabled = !now.enabled;
    }
    script_.add(pick_.chance(0.1) ? as_call(command::RemoveOccluder{id}) : as_call(command::SetOccluder{id, now}));
    // The same mesh in the same place is stored once.
    if (pick_.chance(0.1)) script_.add(command::SetOccluder{pick_.occluder_id(), before});
    if (regret()) script_.add(command::SetOccluder{id, before});
    script_.add(PURVIEW_READ(describe, id));
}

void FeatureAuthor::ask_is_clear() {
    const Vec3 from = pick_.chance(0.02) ? pick_.wild_position() : pick_.destination(pick_.identity());
    script_.add(command::IsClear{from, pick_.position(), pick_.occluder_scope()});
}

void FeatureAuthor::rebuild() {
    const Vec3 centre = pick_.destination(pick_.possession());
    const float half = pick_.one_of({3.0F, 10.0F, 10.0F, 40.0F, -1.0F});
    const Vec3 reach{half, 100 * half, half};
    script_.add(std::make_shared<Rebuild>(script_.weather(),
                                          command::InvalidateSight{centre - reach, centre + reach, pick_.space()}));
    regret();
}

}  // namespace purview::test
