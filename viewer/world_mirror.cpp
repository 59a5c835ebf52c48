#include "viewer/world_mirror.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "purview/limits.hpp"
#include "viewer/player_view.hpp"

namespace purview::viewer {

using formats::Call;

namespace {

bool is_surely_legal(Vec3 at) { return std::abs(at.x) + std::abs(at.y) + std::abs(at.z) < limits::coordinate / 2; }

}  // namespace

Row read_row(IdentityId id, const IdentityInfo& info, Catalog& catalog) {
    const std::uint32_t number = catalog.number(id);
    const std::uint32_t parent_gap = info.parent ? number - catalog.number(*info.parent) : 0;
    return {number, catalog.kind_of(id, info), parent_gap, {catalog.number(info.space), info.position}};
}

void WorldMirror::note(const Call& call) {
    if (!is_valid_) return;
    if (const auto* move = call.as<command::SetPosition>()) {
        moved_.push_back(*move);
    } else if (call.identity) {
        changed_.push_back(*call.identity);
        add_object(*call.identity, changed_);
    } else if (const auto* removal = call.as<command::RemovePlayer>()) {
        departed_.push_back(removal->player);
    } else if (const auto* prefab = call.as<command::SpawnPrefab>()) {
        changed_.insert(changed_.end(), prefab->ids.begin(), prefab->ids.end());
    } else if (call.op.find("rule_set") != std::string_view::npos || call.as<command::Load>() != nullptr ||
               call.as<command::ImportTree>() != nullptr) {
        invalidate();
    }
    // Frames may be far apart, and past this the whole world is read sooner than the notes are.
    if (moved_.size() + changed_.size() + departed_.size() > (4 * rows_.size()) + 1'000) invalidate();
}

void WorldMirror::invalidate() {
    is_valid_ = false;
    moved_.clear();
    changed_.clear();
    departed_.clear();
}

const std::vector<Row>& WorldMirror::rows() {
    if (std::exchange(is_valid_, true)) {
        const std::vector<IdentityId> stale = take_stale();
        follow_moves();
        read_again(stale);
    } else {
        for (const Row& row : std::exchange(rows_, {})) nodes_[row.number] = {};
        read_again(engine_.identities().value());
    }
    return rows_;
}

void WorldMirror::add_object(IdentityId id, std::vector<IdentityId>& ids) const {
    if (engine_.contains(id)) ids.push_back(engine_.describe(id).value().object);
}

/// As of the last frame. It is `none` for an id that had no row.
std::uint32_t WorldMirror::object_of(IdentityId id) const {
    const std::uint32_t number = catalog_.find(id).value_or(none);
    if (number >= nodes_.size() || nodes_[number].row == none) return none;
    return nodes_[number].is_component ? nodes_[number].host : number;
}

WorldMirror::Node& WorldMirror::node_at(std::uint32_t number) {
    if (number >= nodes_.size()) nodes_.resize(number + 1);
    return nodes_[number];
}

void WorldMirror::link(std::uint32_t number, std::uint32_t host) {
    const std::uint32_t next = std::exchange(node_at(host).first_below, number);
    if (next != none) nodes_[next].previous = number;
    nodes_[number].host = host;
    nodes_[number].next = next;
}

void WorldMirror::unlink(std::uint32_t number) {
    Node& node = nodes_[number];
    if (node.host == none) return;
    (node.previous == none ? nodes_[node.host].first_below : nodes_[node.previous].next) = node.next;
    if (node.next != none) nodes_[node.next].previous = node.previous;
    node.host = node.previous = node.next = none;
}

/// The ids that calls named, and all that was in or below their objects. They ascend.
std::vector<IdentityId> WorldMirror::take_stale() {
    std::vector<IdentityId> ids = std::exchange(changed_, {});
    // A new component can change the rule set of its object's children.
    for (std::size_t at = ids.size(); at-- != 0;) add_object(ids[at], ids);
    if (!departed_.empty()) {
        std::ranges::sort(departed_);
        for (const Row& row : rows_) {
            const Node& node = nodes_[row.number];
            if (node.owner && std::ranges::binary_search(departed_, *node.owner)) ids.push_back(node.id);
        }
        departed_.clear();
    }
    std::vector<std::uint32_t> pending;
    pending.reserve(ids.size());
    for (const IdentityId id : ids) pending.push_back(object_of(id));
    while (!pending.empty()) {
        const std::uint32_t number = pending.back();
        pending.pop_back();
        if (number == none || std::exchange(nodes_[number].is_stale, true)) continue;
        ids.push_back(nodes_[number].id);
        for (std::uint32_t below = nodes_[number].first_below; below != none; below = nodes_[below].next)
            pending.push_back(below);
    }
    sort_and_drop_repeats(ids);
    return ids;
}

void WorldMirror::read_again(const std::vector<IdentityId>& ids) {
    if (ids.empty()) return;
    std::erase_if(rows_, [this](const Row& row) {
        Node& node = nodes_[row.number];
        if (!std::exchange(node.is_stale, false)) return false;
        unlink(row.number);
        node.row = none;
        return true;
    });
    std::vector<Row> fresh;
    for (const IdentityId id : ids) {
        if (!engine_.contains(id)) continue;
        const Result<IdentityInfo> described = engine_.describe(id);
        const IdentityInfo& info = described.value();
        const Row& row = fresh.emplace_back(read_row(id, info, catalog_));
        Node& node = node_at(row.number);
        node.id = id;
        node.owner = info.owner;
        node.is_component = info.object != id;
        node.follows = node.is_component || (info.parent && info.parent_options.follows_parent);
        if (node.is_component) {
            link(row.number, catalog_.number(info.object));
        } else if (info.parent) {
            link(row.number, row.number - row.parent_gap);
        }
    }
    std::ranges::sort(fresh, {}, &Row::number);
    spare_rows_.resize(rows_.size() + fresh.size());
    std::ranges::merge(rows_, fresh, spare_rows_.begin(), {}, &Row::number, &Row::number);
    rows_.swap(spare_rows_);
    for (std::uint32_t at = 0; at < rows_.size(); ++at) nodes_[rows_[at].number].row = at;
}

/// Appends the children that may or may not have gone along. The limit on depth bounds the recursion.
void WorldMirror::place(std::uint32_t number, Vec3 position, std::vector<std::uint32_t>& unsure) {
    rows_[nodes_[number].row].spot.position = position;
    for (std::uint32_t below = nodes_[number].first_below; below != none; below = nodes_[below].next)
        nodes_[below].follows ? place(below, position, unsure) : unsure.push_back(below);
}

/// A move changes nothing but positions. A root is where it was last put, and of a child the engine is asked.
void WorldMirror::follow_moves() {
    std::vector<std::uint32_t> unsure, visited;
    const auto visit = [&](std::uint32_t number) {
        if (number == none || std::exchange(nodes_[number].is_stale, true)) return false;
        visited.push_back(number);
        return true;
    };
    for (; !moved_.empty(); moved_.pop_back()) {
        const auto& [id, position] = moved_.back();
        const std::uint32_t number = object_of(id);
        if (!visit(number)) continue;
        nodes_[number].follows = false;
        const bool is_taken = nodes_[number].host == none && is_surely_legal(position);
        place(number, is_taken ? position : engine_.describe(nodes_[number].id).value().position, unsure);
    }
    while (!unsure.empty()) {
        const std::uint32_t number = unsure.back();
        unsure.pop_back();
        if (!visit(number)) continue;
        Node& node = nodes_[number];
        const Vec3 position = engine_.describe(node.id).value().position;
        node.follows = position != rows_[node.row].spot.position;
        place(number, position, unsure);
    }
    for (const std::uint32_t number : visited) nodes_[number].is_stale = false;
}

}  // namespace purview::viewer
