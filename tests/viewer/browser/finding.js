// The address, the search, and what the panel says of rules.
import assert from "node:assert/strict";
import { makePage, replay, settled, traceOf } from "../support.js";
import { pageTest } from "./hands.js";
import { village } from "./village.js";

pageTest("the panel lists the rules of the set", `${village}#tick=1&player=1&id=50`, async ({ text }) => {
  assert.match((await text("sentence")) ?? "", /^Player 1 sees identity 50/);
  assert.match((await text("identity-facts")) ?? "", /Rulesdistance 45, or all of \(same group, same space\)/);
});

pageTest("the page says what it lacks of an address", `${village}#tick=20&player=38&id=3`, async (hands) => {
  const { page, text, go } = hands;
  assert.match((await text("notice-text")) ?? "", /^This page has no player 38\. --player/);
  assert.deepEqual([await text("player-name"), await text("sentence")], ["No player", ""]);
  await go("#tick=500");
  assert.match((await text("notice-text")) ?? "", /^This page has no tick 500\. Its ticks run from 1 to 40/);
  await go("#id=5600&space=8");
  assert.equal(await text("notice-text"), "This page has no identity 5600. This page has no space 8.");
  assert.ok(await page.locator("#notice").isVisible());
  await go("#tick=3&player=2&id=3");
  assert.ok(await page.locator("#notice").isHidden());
});

pageTest("a search lists its matches, the living first", `${village}#tick=5`, async ({ page, find, text, click }) => {
  await find("wolf");
  assert.deepEqual(
    [await text("identity-name"), await text("matches-count"), await text("matches")],
    ["Identity wolf (21)", "2 matches, 1 on this tick", "wolf (21)wolf (20)"],
  );
  await click("#matches .chip:last-child");
  assert.equal(await text("no-sentence"), "It does not exist on tick 5.");
  await find("cart (3)");
  assert.equal(await text("identity-name"), "Identity cart (3)");
  await find("7");
  assert.equal(await text("identity-name"), "Identity cart (3)");
  assert.equal(await page.locator("#find:invalid").count(), 1);
});

pageTest("the address gives what is shown", `${village}#tick=2&player=1`, async (hands) => {
  const { page, press, choose, text, value } = hands;
  await choose("speed", 1);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => /^#tick=([3-9]|\d\d)&/.test(location.hash) && document.body.ariaBusy === "true");
  await press("End");
  await choose("player", 0);
  await press(".", "p", "h");
  const plane = await value("plane");
  await page.waitForFunction((hash) => location.hash === hash, `#tick=40&player=none&space=9&plane=${plane}&heat=1`);
  await page.reload();
  await settled(page);
  assert.deepEqual(
    [await text("tick"), await text("player-name"), await value("space"), await value("plane")],
    ["Tick 40 of 40", "No player", "1", plane],
  );
  assert.equal(await page.locator("#heat").getAttribute("aria-pressed"), "true");
});

/** Too many pairs for a sentence each on every tick. Identity 1 stays in player 1's view, and identity 2 enters it. */
const throng = traceOf([
  { op: "rule_set", name: "near", rules: [{ type: "distance" }] },
  { op: "default_rule_set", name: "near" },
  ...Array.from({ length: 7000 }, (_, id) => ({ op: "spawn", id, position: [100 * id, 0, 0] })),
  ...Array.from({ length: 60 }, (_, player) => [
    { op: "add_player", player },
    { op: "set_viewpoint", player, viewpoint: 0, position: [100 * player, 0, 7] },
  ]).flat(),
  { op: "tick" },
  { op: "explain", player: 1, id: 1 },
  ...[1, 2].map((id) => ({ op: "move", id, position: [100, 0, id] })),
  { op: "tick" },
  { op: "explain", player: 1, id: 2 },
]);
const throngPage = makePage(["-", "--players", "all"], throng);
const [stayed, entered] = replay(throng).flatMap((line) => line.sentence ?? []);

pageTest("an earlier tick's sentence says that it is one", `${throngPage}#tick=2&player=1&id=1`, async (hands) => {
  const { text, go } = hands;
  assert.match((await text("omissions")) ?? "", /On 1 tick of those, only what entered or left has a new sentence/);
  assert.equal(await text("sentence"), `On tick 1: ${stayed}`);
  assert.match((await text("no-sentence")) ?? "", /--player 1 --from 2 --to 2 --explain all$/);
  await go("#tick=2&player=1&id=2");
  assert.deepEqual([await text("sentence"), await text("no-sentence")], [entered, ""]);
});
