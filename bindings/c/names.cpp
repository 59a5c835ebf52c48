// Names of identities, players and rule sets.
#include "bindings/c/boundary.hpp"

using namespace purview;
using namespace purview::c;

namespace {

purview_status give_name(purview_engine* engine, auto id, const char* name) {
    return guard([&] { return engine_of(engine).set_name(id, name == nullptr ? "" : name); });
}

purview_status read_name(const purview_engine* engine, auto id, purview_text** name) {
    return guard_result(
        name, [&] { return engine_of(engine).name_of(id); },
        [](Parcel& parcel, const std::string& text) { return purview_text{parcel.text(text)}; });
}

}  // namespace

purview_status purview_name_identity(purview_engine* engine, purview_identity_id id, const char* name) {
    return give_name(engine, IdentityId{id}, name);
}

purview_status purview_name_player(purview_engine* engine, purview_player_id player, const char* name) {
    return give_name(engine, PlayerId{player}, name);
}

purview_status purview_name_rule_set(purview_engine* engine, purview_rule_set_id id, const char* name) {
    return give_name(engine, RuleSetId{id}, name);
}

purview_status purview_name_of_identity(const purview_engine* engine, purview_identity_id id, purview_text** name) {
    return read_name(engine, IdentityId{id}, name);
}

purview_status purview_name_of_player(const purview_engine* engine, purview_player_id player, purview_text** name) {
    return read_name(engine, PlayerId{player}, name);
}

purview_status purview_name_of_rule_set(const purview_engine* engine, purview_rule_set_id id, purview_text** name) {
    return read_name(engine, RuleSetId{id}, name);
}
