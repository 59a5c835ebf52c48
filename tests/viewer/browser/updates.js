// The bytes that a player was sent, and the age of what it has.
import assert from "node:assert/strict";
import { makePage, traceOf } from "../support.js";
import { pageTest } from "./hands.js";
import { village } from "./village.js";

/** Three identities enter on tick 1 and change before tick 3. A tick has room for one update. */
const modem = makePage(
  ["-"],
  traceOf([
    { op: "add_player", player: 1 },
    { op: "set_bandwidth", player: 1, bytes: 50 },
    ...[7, 8, 9].map((id) => ({ op: "spawn", id, position: [id, 0, 0], traffic: { weight: id, update_bytes: 30 } })),
    { op: "tick" },
    { op: "tick" },
    { op: "mark_changed", ids: [7, 8, 9] },
    { op: "tick" },
    { op: "tick" },
    { op: "tick" },
  ]),
);

pageTest("the panel has a player's bytes, and the age of its copies", `${modem}#tick=3&player=1&id=7`, async (hands) => {
  const { text, go } = hands;
  assert.equal(await text("traffic-facts"), "Sent 30 of 50 bytes · 1 update · 2 waiting, the oldest copy 2 ticks old");
  assert.equal(await text("stale"), "78");
  assert.match((await text("identity-facts")) ?? "", /Its copy2 ticks old, an update has waited for 1 tick/);
  assert.match((await text("sentence")) ?? "", /it did not fit into the player's bytes/);
  await go("#tick=5&player=1&id=9");
  assert.equal(await text("traffic-facts"), "Sent 30 of 50 bytes · 1 update");
  assert.match((await text("identity-facts")) ?? "", /Its copy2 ticks old, up to date/);
});

pageTest("a run without updates shows no bytes", `${village}#tick=1&player=1`, async ({ page }) => {
  assert.ok(await page.locator("#player-traffic").isHidden());
});
