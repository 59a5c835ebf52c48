// Occluders, and the blocked ray of the selected pair.
import assert from "node:assert/strict";
import { palette } from "../../../viewer/page/palette.js";
import { makePage, traceOf } from "../support.js";
import { pageTest } from "./hands.js";
import { village } from "./village.js";

/** It is off the lines of the grid, which would tint it. */
const door = { op: "set_occluder", occluder: 2n ** 64n - 1n, mesh: 1, position: [11, 0, 0] };

/** A door stands between player 1 and identity 7. It opens, turns one-sided, moves to another space, and goes. */
const doorway = makePage(
  ["-"],
  traceOf([
    { op: "rule_set", name: "in sight", rules: [{ type: "sight", distance: 40, eyes: [[0, 1.6, 0]] }] },
    { op: "default_rule_set", name: "in sight" },
    { op: "mesh", mesh: 1, vertices: [[0, -5, -9], [0, -5, 9], [0, 9, 0]], triangles: [[0, 1, 2]] },
    { op: "add_player", player: 1 },
    { op: "spawn", id: 1, owner: 1 },
    { op: "spawn", id: 7, position: [20, 0, 5] },
    { op: "spawn", id: 8, position: [-20, 0, -20] },
    { op: "spawn", id: 9, position: [-20, 0, 20] },
    ...[
      door,
      { ...door, enabled: false },
      { ...door, one_sided: true },
      { ...door, space: 2 },
      door,
      { op: "remove_occluder", occluder: door.occluder },
    ].flatMap((change) => [change, { op: "tick" }]),
  ]),
);

pageTest("the map has the occluders, and the blocked ray", `${doorway}#tick=1&player=1&id=7`, async (hands) => {
  const { text, go, pixels } = hands;
  /** The edges of text come close to any grey, so only exact colours count. */
  const drawn = async () => {
    const names = /** @type {const} */ (["occluder", "disabledOccluder", "blocker", "blockedRay"]);
    const counts = await Promise.all(names.map((name) => pixels(palette[name], 1)));
    return names.filter((_, nth) => counts[nth] > 80);
  };
  assert.match((await text("legend")) ?? "", /Range.*Occluder.*One-sided.*Switched off.*Blocked ray/);
  assert.match((await text("identity-facts")) ?? "", /sight 40/);
  assert.match((await text("sentence")) ?? "", /Occluder 18446744073709551615 is in the way/);
  assert.deepEqual(await drawn(), ["blocker", "blockedRay"]);
  await go("#tick=1&player=1&id=8");
  assert.deepEqual(await drawn(), ["occluder"]);
  const solid = await pixels(palette.occluder);
  await go("#tick=2&player=1&id=7");
  assert.deepEqual(await drawn(), ["disabledOccluder"]);
  await go("#tick=3&player=1&id=8");
  const share = (await pixels(palette.occluder)) / solid;
  assert.ok(share > 0.4 && share < 0.7, `dashes cover ${share} of the line`);
  for (const tick of [4, 6]) {
    await go(`#tick=${tick}&player=1&id=7`);
    assert.deepEqual(await drawn(), []);
  }
});

pageTest("a run without occluders has none in its legend", village, async ({ text }) => {
  assert.doesNotMatch((await text("legend")) ?? "", /Occluder|Blocked ray/);
});
