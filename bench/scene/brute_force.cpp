#include "bench/scene/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <variant>

namespace purview::bench {
namespace {

float distance(Vec3 a, Vec3 b, Axes axes) {
    const float dx = a.x - b.x;
    const float dy = axes == Axes::xz ? 0 : a.y - b.y;
    const float dz = axes == Axes::xy ? 0 : a.z - b.z;
    return std::sqrt((dx * dx + dy * dy) + dz * dz);
}

}  // namespace

BruteForce::BruteForce(std::vector<PlayerId> sample)
    : sample_{std::move(sample)}, exits_(sample_.size()), entries_(sample_.size()) {
    std::ranges::sort(sample_);
}

void BruteForce::apply(const Step& step) {
    for (const Change& change : step.changes) std::visit([this](const auto& one) { make(one); }, change);
    for (std::size_t i = 0; i < step.moved.size(); ++i) objects_.at(step.moved[i]).position = step.positions[i];
}

Report BruteForce::tick() {
    gather_anchors();
    for (auto& [id, object] : objects_) {
        if (object.parent == nullptr) pending_.emplace_back(&object, Inheritance{0, default_rule_set_, present_});
        while (!pending_.empty()) {
            const auto [next, from_above] = pending_.back();
            pending_.pop_back();
            decide(*next, from_above);
        }
    }
    publish();
    return Report{deltas_};
}

void BruteForce::make(const RemovePlayer& change) {
    despawn(std::exchange(owned_[change.player], {}));
    const Players others = ~bit_of(change.player);
    if (others == ~Players{0}) return;
    present_ &= others;
    for (Event& event : despawned_) event.players &= others;
    for (auto& [id, object] : objects_) {
        for (Identity& identity : object.identities) {
            identity.whitelist &= others;
            identity.blacklist &= others;
            identity.seen_by &= others;
        }
    }
}

void BruteForce::make(const Spawn& change) {
    const SpawnOptions& options = change.options;
    Object& object =
        objects_[change.id] = {.position = options.position, .layer = options.layer, .owner = options.owner};
    if (options.parent) set_parent(object, &objects_.at(*options.parent));
    if (options.owner) owned_[*options.owner].insert(change.id);
    attach(change.id, object, options);
}

void BruteForce::make(const SpawnComponent& change) { attach(change.id, objects_.at(change.object), change.options); }

void BruteForce::make(const EditList& change) {
    Identity& identity = *std::ranges::find(object_of_.at(change.id)->identities, change.id, &Identity::id);
    Players& list = change.list == List::white ? identity.whitelist : identity.blacklist;
    list = change.listed ? list | bit_of(change.player) : list & ~bit_of(change.player);
}

BruteForce::Players BruteForce::bit_of(std::optional<PlayerId> player) const {
    if (!player) return 0;
    const auto found = std::ranges::find(sample_, *player);
    return found == sample_.end() ? 0 : Players{1} << static_cast<unsigned>(found - sample_.begin());
}

template <class Options>
void BruteForce::attach(IdentityId id, Object& object, const Options& options) {
    Identity identity{.id = id, .rule_set = options.rule_set, .owner = bit_of(options.owner)};
    for (const PlayerId player : options.whitelist) identity.whitelist |= bit_of(player);
    for (const PlayerId player : options.blacklist) identity.blacklist |= bit_of(player);
    object.identities.push_back(identity);
    object.anchor = object.anchor || (options.owner && options.anchor);
    object_of_[id] = &object;
}

void BruteForce::set_parent(Object& child, Object* parent) {
    if (child.parent != nullptr) std::erase(child.parent->children, &child);
    child.parent = parent;
    if (parent != nullptr) parent->children.push_back(&child);
}

/// One call, which may name both an object and one below it.
void BruteForce::despawn(const std::set<IdentityId>& tops) {
    std::set<std::pair<std::size_t, IdentityId>, std::greater<>> doomed;
    for (std::vector<IdentityId> pending{tops.begin(), tops.end()}; !pending.empty();) {
        const Object& object = objects_.at(pending.back());
        std::size_t depth = 0;
        for (const Object* above = object.parent; above != nullptr; above = above->parent) ++depth;
        doomed.emplace(depth, pending.back());
        pending.pop_back();
        for (const Object* child : object.children) pending.push_back(child->identities.front().id);
    }
    for (const auto& [depth, id] : doomed) {
        Object& object = objects_.at(id);
        for (std::size_t nth = object.identities.size(); nth-- > 0;) {
            const Identity& identity = object.identities[nth];
            despawned_.push_back({{depth, id, nth}, identity.id, identity.seen_by});
            object_of_.erase(identity.id);
        }
        if (object.owner) owned_[*object.owner].erase(id);
        set_parent(object, nullptr);
        objects_.erase(id);
    }
}

void BruteForce::gather_anchors() {
    anchors_.clear();
    for (const PlayerId player : sample_) {
        for (const IdentityId id : owned_[player]) {
            const Object& object = objects_.at(id);
            if (object.anchor) anchors_.push_back({object.position, object.layer, bit_of(player)});
        }
    }
}

void BruteForce::decide(Object& object, Inheritance from_above) {
    Inheritance to_children{.depth = from_above.depth + 1, .rule_set = from_above.rule_set};
    for (std::size_t nth = 0; nth < object.identities.size(); ++nth) {
        Identity& identity = object.identities[nth];
        Players allowed = present_;
        if (const auto id = identity.rule_set ? identity.rule_set : to_children.rule_set) {
            const RuleSet& rule_set = rule_sets_.at(id->value - 1);
            if (rule_set.children_inherit) to_children.rule_set = id;
            allowed = identity.owner | passing(rule_set, object.position, identity.seen_by);
        }
        const Players now = from_above.viewers & (identity.whitelist | (allowed & ~identity.blacklist));
        const Players before = std::exchange(identity.seen_by, now);
        const Key key{from_above.depth, object.identities.front().id, nth};
        if ((now & ~before) != 0) entered_.push_back({key, identity.id, now & ~before});
        if ((before & ~now) != 0) hidden_.push_back({key, identity.id, before & ~now});
        to_children.viewers |= now;
    }
    for (Object* child : object.children) pending_.emplace_back(child, to_children);
}

BruteForce::Players BruteForce::passing(const RuleSet& rule_set, Vec3 position, Players seen_by) const {
    Players passed = 0;
    for (const Rule& rule : rule_set.rules) {
        if (rule.kind() == RuleKind::always) return present_;
        const auto* near = rule.as<DistanceRule>();
        if (near == nullptr) continue;
        for (const Anchor& anchor : anchors_) {
            const float range = (seen_by & anchor.player) != 0 ? near->distance + near->dead_zone : near->distance;
            const bool counts = ((near->layer_mask >> static_cast<unsigned>(anchor.layer)) & 1U) != 0;
            if (counts && distance(position, anchor.position, near->axes) <= range) passed |= anchor.player;
        }
    }
    return passed;
}

void BruteForce::publish() {
    std::ranges::sort(hidden_, std::greater{}, &Event::key);
    std::ranges::sort(entered_, std::less{}, &Event::key);
    deltas_.clear();
    for (std::size_t nth = 0; nth < sample_.size(); ++nth) {
        const auto append = [bit = Players{1} << nth](std::vector<IdentityId>& ids, const std::vector<Event>& events) {
            for (const Event& event : events) {
                if ((event.players & bit) != 0) ids.push_back(event.id);
            }
        };
        std::vector<IdentityId>& exits = exits_[nth] = {};
        std::vector<IdentityId>& entries = entries_[nth] = {};
        append(exits, despawned_);
        const std::size_t despawns = exits.size();
        append(exits, hidden_);
        append(entries, entered_);
        if (!exits.empty() || !entries.empty()) deltas_.push_back({sample_[nth], exits, entries, despawns});
    }
    despawned_.clear();
    hidden_.clear();
    entered_.clear();
}

}  // namespace purview::bench
