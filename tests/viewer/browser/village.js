// A page of 40 ticks for players 1 and 2. Player 38 is left out of it.
import { makePage, traceOf } from "../support.js";

export const [largestId, longName] = [2n ** 64n - 1n, "Warden_of_the_Northern_Marches_".repeat(4)];

/** @type {(id: number | bigint, name: string, position: number[], more?: object) => object[]} */
const named = (id, name, position, more = {}) => [
  { op: "spawn", id, position, ...more },
  { op: "name", id, name },
];

/** From tick 2 on, one sheep enters player 1's view on each tick, at the top of its range. Sheep 200 comes first. */
const ticks = Array.from({ length: 39 }, (_, nth) => [
  ...(nth === 1 ? [{ op: "despawn", id: 20 }] : []),
  ...(nth > 0 ? [{ op: "despawn", id: 199 + nth }] : []),
  { op: "spawn", id: 200 + nth, position: [0, 0, 44.5] },
  { op: "tick" },
]);

const rules = [
  { type: "distance", distance: 45, dead_zone: 5 },
  { type: "all_of", rules: [{ type: "same_group" }, { type: "same_space" }] },
];

export const village = makePage(
  ["-", "--player", "1,2", "--all-names"],
  traceOf([
    { op: "rule_set", name: "near", rules },
    { op: "default_rule_set", name: "near" },
    ...[1, 2, 38].map((player) => ({ op: "add_player", player })),
    { op: "name", player: 2, name: "ada" },
    { op: "spawn", id: 1, owner: 1 },
    { op: "spawn", id: 2, owner: 2, position: [-60, 0, -60] },
    ...named(3, "cart", [20, 0, -10]),
    ...named(17, "Goblin_17", [-20, 0, 10]),
    ...named(20, "wolf", [30, 0, 20]),
    ...named(21, "wolf", [-30, 0, -20]),
    ...named(largestId, longName, [10, 0, -30]),
    ...named(50, "guild mate", [60, 0, 60]),
    ...named(60, "rat", [3, -4, 2.5], { space: 9 }),
    { op: "join_group", group: 5, player: 1 },
    { op: "join_group", group: 5, id: 50 },
    { op: "tick" },
    ...ticks.flat(),
  ]),
);
