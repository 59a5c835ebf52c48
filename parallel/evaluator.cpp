#include "parallel/evaluator.hpp"

#include <algorithm>

#include "parallel/view/stages.hpp"

namespace purview::detail {
namespace {

template <class T, class Key = std::identity>
void sort_unique(Vector<T>& items, Key key = {}) {
    std::ranges::sort(items, {}, key);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Evaluator::Evaluator(Machine& machine, Reporter& reporter)
    : machine_{machine},
      reporter_{reporter},
      anchors_{machine},
      output_{machine.pool},
      tree_{&machine.pool},
      pages_{&machine.pool},
      players_{&machine.pool} {}

std::span<const PlayerDelta> Evaluator::evaluate(Slot identity, PlayerSlot player) {
    const Hierarchy& hierarchy = machine_.world.hierarchy();
    const Slot root = hierarchy.root(identity);
    tree_.clear();
    hierarchy.for_each_object(
        root, [&](Slot head) { hierarchy.for_each_component(head, [&](Slot slot) { tree_.push_back(slot); }); });
    players_.clear();
    if (player == none) {
        find_players(root);
    } else {
        players_.push_back(player);
    }

    output_.reset();
    reporter_.prepare();
    reporter_.begin(output_, 1);
    const std::span<PlayerDelta> deltas = output_.array<PlayerDelta>(players_.size());
    std::size_t count = 0;
    Desk& desk = reporter_.desk(0);
    for (const PlayerSlot next : players_) {
        machine_.audience.refresh_anchors(next);
        desk.bench.open(next);
        if (!machine_.world.despawned().empty()) take_despawned(desk.bench);
        for (const Slot slot : tree_) desk.bench.nominate(slot);
        settle(desk.bench);
        if (Reporter::close(desk)) reporter_.deliver(desk, &deltas[count++]);
    }
    reporter_.flush(desk);
    Stats unreported;
    reporter_.finish(unreported);
    machine_.scratch.reset();
    return deltas.first(count);
}

// Something can exit only for a holder of its page, and enter only for one who sees the root or comes to.
void Evaluator::find_players(Slot root) {
    const World& world = machine_.world;
    if (std::exchange(tick_, machine_.ticks) != machine_.ticks) despawns_delivered_ = 0;
    add_holders(world.despawned().subspan(std::exchange(despawns_delivered_, world.despawned().size())));
    add_holders(tree_);

    Reach reach;
    world.hierarchy().for_each_component(root, [&](Slot slot) {
        reach = reach.either(machine_.rulebook.reach(world.identity(slot).rule_set));
        for (const Tie& tie : world.ties().of(slot)) players_.push_back(tie.player);
    });
    anchors_.find_players(machine_.pages.position(root), reach, players_);

    std::erase_if(players_, [&](PlayerSlot player) { return !machine_.audience.is_present(player); });
    sort_unique(players_, [&](PlayerSlot player) { return world.player_ids()[player]; });
}

void Evaluator::add_holders(std::span<const Slot> identities) {
    pages_.clear();
    for (const Slot slot : identities) pages_.push_back(page_of(machine_.pages.place(slot)));
    sort_unique(pages_);
    for (const PageId page : pages_) {
        const SmallList& holders = machine_.pages.details(page).holders;
        players_.insert(players_.end(), holders.begin(), holders.end());
    }
}

}  // namespace purview::detail
