#include "engine/restorer.hpp"

#include <algorithm>
#include <concepts>
#include <new>
#include <string>

#include "core/refusals.hpp"

namespace purview::detail {
namespace {

namespace saved = record::saved;

void require_record(bool holds, const char* fault) {
    if (!holds) record::refuse_record(fault);
}

void require_accepted(const Status& status) {
    if (status.code() == StatusCode::out_of_memory) throw std::bad_alloc{};
    status.check();
}

bool has_function(const Raycast& raycast) { return raycast.cast != nullptr; }
bool has_function(const auto& function) { return function != nullptr; }

/// `source` is one of `LoadOptions`.
template <class Given>
Given ask_for(const std::function<Given(RuleSetId, unsigned)>& source, const char* kind, RuleSetId id, unsigned nth) {
    const std::string which =
        std::string{kind} + " " + std::to_string(nth) + " of rule set " + std::to_string(id.value);
    Given given;
    try {
        if (source) given = source(id, nth);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        throw Error{StatusCode::invalid_argument, "asking for the function of " + which + " threw"};
    }
    if (!has_function(given)) throw Error{StatusCode::invalid_argument, "the snapshot needs the function of " + which};
    return given;
}

template <class Value>
Value value_in(const std::vector<Value>& column, std::size_t row) {
    return column.empty() ? 0 : column[row];
}

}  // namespace

void Restorer::apply(record::Record& record) {
    std::visit([this](const auto& one) { this->restore(one); }, record);
}

template <class Call>
void Restorer::restore(const Call& command) {
    require_accepted(command.call(engine_));
    if constexpr (std::same_as<Call, command::Spawn> || std::same_as<Call, command::SpawnComponent>)
        spawned_.push_back(world_.identity_ids().find(command.id));
}

void Restorer::restore(const saved::Clock& clock) {
    // Over a century at 60 ticks a second. `Freshness` has 39 bits for them.
    require_record(clock.ticks < std::uint64_t{1} << 38U, "it has too many ticks");
    require_record(world_.player_ids().slot_bound() == 0, "its clock comes after a player");
    players_.ticks = clock.ticks;
}

// NOLINTNEXTLINE(misc-no-recursion): the reader bounds the nesting
Rule Restorer::with_functions(const Rule& rule, RuleSetId id, Functions& nth) const {
    std::vector<Rule> parts;
    for (const Rule& part : parts_of(rule)) parts.push_back(with_functions(part, id, nth));
    if (rule.kind() == RuleKind::all_of) return AllOfRule{std::move(parts)};
    if (rule.kind() == RuleKind::any_of) return AnyOfRule{std::move(parts)};
    if (rule.kind() == RuleKind::negation) return NotRule{parts.front()};
    if (const auto* custom = rule.as<CustomRule>())
        return CustomRule{ask_for(options_.custom_rules, "custom rule", id, nth.custom_rules++), custom->complexity};
    const auto* sight = rule.as<SightRule>();
    if (sight == nullptr || !sight->raycast.cast) return rule;
    SightRule whole = *sight;
    whole.raycast = ask_for(options_.raycasts, "raycast", id, nth.raycasts++);
    return whole;
}

void Restorer::restore(const saved::Rules& rules) {
    require_record(rules.id.value != 0 && !world_.check(rules.id).ok(), "a rule set's id is taken");
    RuleSet whole = rules.rule_set;
    Functions nth;
    for (Rule& rule : whole.rules) rule = with_functions(rule, rules.id, nth);
    world_.set_next_rule_set_id(rules.id);
    require_accepted(engine_.add_rule_set(whole));
    greatest_rule_set_ = std::max(greatest_rule_set_, rules.id);
    world_.set_next_rule_set_id({greatest_rule_set_.value + 1});
}

void Restorer::restore(const saved::NextRuleSet& next) {
    require_record(next.id.value == 0 || next.id > greatest_rule_set_, "the next rule set's id is taken");
    world_.set_next_rule_set_id(next.id);
}

void Restorer::restore(const saved::Arrivals& arrivals) {
    auto next = arrivals.ids.begin();
    for (const Slot slot : std::exchange(spawned_, {})) {
        const bool is_arriving = next != arrivals.ids.end() && *next == world_.identity_ids()[slot];
        world_.set_arriving(slot, is_arriving);
        next += is_arriving ? 1 : 0;
    }
    require_record(next == arrivals.ids.end(), "an identity arrives that it did not spawn");
}

void Restorer::restore(const saved::CameraZoom& camera) {
    const GroupSlot group = world_.groups().find(camera.group);
    require_record(group != none && world_.groups().camera(group), "a group has a zoom, but no camera");
    // Rounding can take it just past 1.
    require_record(camera.zoom >= 0 && camera.zoom <= 2, "a zoom is out of range");
    players_.cameras.resume(group, camera.zoom, camera.frame);
}

void Restorer::restore(const saved::Unreported& unreported) {
    for (const IdentityId id : unreported.ids) {
        const Slot slot = world_.identity_ids().find(id);
        require_record(slot != none && players_.waking.is_on(), "an identity wakes that cannot");
        players_.waking.prepare();
        players_.waking.set_unreported(slot);
    }
}

Slot Restorer::despawned_at(std::uint32_t place) const {
    require_record(place >= 1 && place <= despawned_.size(), "it mentions a despawn that it does not list");
    return despawned_[place - 1];
}

Slot Restorer::find_head(const saved::Life& life) const {
    return life.despawned != 0 ? despawned_at(life.despawned) : world_.find_object(life.id);
}

void Restorer::restore(const saved::Despawns& despawns) {
    despawned_.clear();
    for (const saved::Despawn& despawn : despawns.all) despawned_.push_back(world_.add_despawned(despawn.id));
    for (std::size_t nth = 0; nth < despawned_.size(); ++nth) {
        const saved::Life& object = despawns.all[nth].object;
        const Slot head = find_head(object);
        if (head != none) world_.set_former_object(despawned_[nth], head);
    }
}

void Restorer::restore_parents(PlayerSlot player, const saved::Rehung& rehung) {
    const Slot head = find_head(rehung.object);
    Rehung parents{rehung.told ? find_head(*rehung.told) : none, rehung.actual ? find_head(*rehung.actual) : none};
    if (head == none || !players_.report_options.parents) return;
    if (world_.identity(head).alive()) parents.actual = world_.hierarchy().parent(head);
    editor_.watch_parent(player, head) = parents;
}

// Another engine's clock may be behind, and then what is older than that counts from its start.
void Restorer::restore_updates(PlayerSlot player, const saved::View& view) {
    Outboxes& outboxes = players_.outboxes;
    const std::uint64_t ticks = players_.ticks;
    outboxes.turn_on();
    for (std::size_t row = 0; row < view.seen.size(); ++row) {
        require_record(value_in(view.focus, row) < limits::focus, "a focus is out of range");
        const Slot slot = world_.identity_ids().find(view.seen[row]);
        if (slot == none) continue;
        const std::uint64_t wait = std::min(value_in(view.waits, row), ticks + 1);
        outboxes.put_back(player, slot, ticks - std::min(view.ages[row], ticks), wait == 0 ? 0 : ticks + 2 - wait);
        outboxes.set_focus(player, slot, value_in(view.focus, row) + 1);
    }
}

void Restorer::restore(const saved::View& view) {
    const PlayerSlot player = world_.player_ids().find(view.player);
    require_record(player != none, "a view has no player");
    const std::size_t told =
        view.seen.size() + view.waiting.size() + view.despawned.size() + view.unknown.size() + view.rehung.size();
    if (told == 0) return;
    require_record(!world_.settings(player).paused, "a paused player has a view");
    for (const std::size_t size :
         {view.tiers.size(), view.lingered.size(), view.ages.size(), view.waits.size(), view.focus.size()})
        require_record(size == 0 || size == view.seen.size(), "the columns of a view differ in length");

    Vector<IdentityId>& unknown_ids = editor_.begin_hand_off(player);
    std::vector<ViewEditor::Told> known;
    for (const IdentityId id : view.waiting) {
        if (const Slot slot = world_.identity_ids().find(id); slot != none) known.push_back({slot, {.wanted = true}});
    }
    unknown_ids.assign(view.unknown.begin(), view.unknown.end());
    // Backwards, so that what is missing exits children first.
    for (std::size_t row = view.seen.size(); row-- > 0;) {
        const std::uint32_t tier = value_in(view.tiers, row);
        require_record(tier <= limits::tiers, "a tier is out of range");
        if (const Slot slot = world_.identity_ids().find(view.seen[row]); slot != none) {
            known.push_back({slot, {true, true, static_cast<std::uint8_t>(tier), value_in(view.lingered, row)}});
        } else {
            unknown_ids.push_back(view.seen[row]);
        }
    }
    editor_.fill(player, known);
    for (const std::uint32_t place : view.despawned) editor_.set_state(player, despawned_at(place), {true, true});
    for (const saved::Rehung& rehung : view.rehung) restore_parents(player, rehung);
    if (!view.ages.empty()) restore_updates(player, view);
}

}  // namespace purview::detail
