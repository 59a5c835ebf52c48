// The map, the panel, the keys and the mouse.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { heatColor, palette, tierColor } from "../../../viewer/page/palette.js";
import { makePage, open, replay, settled, traceOf } from "../support.js";
import { browserTest, nextFrames, pageTest } from "./hands.js";

const hostile = `</script><img src=x onerror="alert(1)"><!--&amp;'\${1}`;
const [wolf, bigPlayer] = [2n ** 64n - 2n, 2n ** 53n + 1n];
const tiers = [{ distance: 15 }];

/** The wolf enters player 1's view on tick 2, comes nearer, leaves on tick 5 and despawns on tick 6. */
const hunt = traceOf([
  { op: "rule_set", name: hostile, rules: [{ type: "distance", distance: 30, dead_zone: 5 }], tiers },
  { op: "default_rule_set", name: hostile },
  { op: "add_player", player: 1n },
  { op: "add_player", player: bigPlayer },
  { op: "spawn", id: 10n, owner: 1n },
  { op: "spawn", id: 11n, owner: bigPlayer, space: 9n },
  { op: "spawn", id: 12n, position: [-20, 0, -20] },
  { op: "spawn_component", id: 13n, object: 12n },
  { op: "spawn", id: wolf, position: [50, 0, 40] },
  ...[{ id: wolf }, { player: bigPlayer }, { space: 9n }].map((whose) => ({ op: "name", ...whose, name: hostile })),
  ...[50, 25.5, 10.25, 33, 41.125].flatMap((x) => [
    { op: "move", id: wolf, position: [x, 0, 3] },
    { op: "tick" },
    { op: "explain", player: 1n, id: wolf },
  ]),
  { op: "despawn", id: wolf },
  { op: "tick" },
]);
const huntPage = makePage(["-"], hunt);

pageTest("a click gives the engine's sentence on each tick", huntPage, async ({ scrub, find, press, click, text }) => {
  const sentences = replay(hunt).flatMap((line) => line.sentence ?? []);
  const sights = ["not seen", "just entered, tier 1", "seen, tier 0", "seen, tier 1", "just left"];
  for (const [nth, sight] of sights.entries()) {
    await scrub(nth + 1);
    await find(String(wolf));
    await press("Escape");
    assert.equal(await text("sentence"), "");
    await click("#map");
    assert.deepEqual([await text("sentence"), await text("identity-sight")], [sentences[nth], sight]);
  }
  await press("End");
  assert.deepEqual([await text("sentence"), await text("no-sentence")], ["", "It does not exist on tick 6."]);
  await find("12");
  await click("#map");
  assert.equal(await text("identity-name"), "Identity 13");
});

pageTest("the map and the panel show tiers, entries and exits", huntPage, async ({ scrub, pixels, text, press }) => {
  const drawn = async () => {
    const counts = await Promise.all([palette.entered, tierColor(0, 2), palette.left].map((color) => pixels(color)));
    return counts.map((count) => count > 0);
  };
  await scrub(2);
  assert.deepEqual(await drawn(), [true, false, false]);
  assert.deepEqual([await text("entered"), await text("left")], [`${hostile} (${wolf})`, ""]);
  await scrub(3);
  assert.deepEqual(await drawn(), [false, true, false]);
  assert.equal(await text("tiers"), "Tier 02Tier 12");
  await scrub(5);
  assert.deepEqual(await drawn(), [false, false, true]);
  assert.deepEqual([await text("left-count"), await text("events-now")], ["1", "▲ 0 entered, ▼ 1 left"]);
  await press("h");
  assert.equal(await text("heat-most"), "2");
  assert.ok((await pixels(heatColor(1))) > 100);
});

pageTest("names stay text", huntPage, async ({ page, find, choose, text }) => {
  await find("ONERROR");
  assert.equal(await text("identity-name"), `Identity ${hostile} (${wolf})`);
  assert.ok((await text("identity-facts"))?.includes(`Rule set${hostile}`));
  await choose("player", 2);
  assert.equal(await text("player-name"), `Player ${hostile} (${bigPlayer})`);
  assert.ok((await page.locator("#space option:checked").textContent())?.includes(hostile));
  assert.equal(await page.locator("img").count(), 0);
});

pageTest("the keyboard does everything", huntPage, async ({ page, press, text, value }) => {
  await press("ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await text("tick"), "Tick 2 of 6");
  await press("n", "n");
  assert.equal(await text("identity-name"), "Identity 12");
  await press("]");
  assert.deepEqual([await text("player-facts"), await value("space")], ["Sees 1 identity · 1 anchor", "1"]);
  await press(",", "p", "f");
  assert.deepEqual([await value("plane"), await value("space")], ["xy", "1"]);
  await press("End", "ArrowLeft", "Space");
  assert.deepEqual([await text("tick"), await text("play")], ["Tick 6 of 6", "Play"]);
  await press("?");
  assert.ok(await page.locator("#help").isVisible());
  await press("Escape", "/", "h");
  assert.equal(await value("find"), "h");
});

pageTest("the mouse pans, zooms, plays and pauses", huntPage, async ({ page, find, click, text, choose }) => {
  await find("10");
  const box = (await page.locator("#map").boundingBox()) ?? assert.fail();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const identityAt = async (/** @type {number} */ right) => {
    await settled(page);
    await page.mouse.click(x + right, y);
    await settled(page);
    return text("identity-name");
  };
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 100, y, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual([await identityAt(100), await identityAt(0)], ["Identity 10", "No identity"]);
  await page.mouse.wheel(0, -350);
  await nextFrames(page);
  assert.deepEqual([await identityAt(100), await identityAt(200)], ["No identity", "Identity 10"]);

  await click("#events");
  assert.match((await text("tick")) ?? "", /Tick [34] of 6/);
  await choose("speed", 0);
  await page.locator("#play").evaluate((button) => {
    for (let press = 0; press < 2; press++) /** @type {HTMLElement} */ (button).click();
  });
  await settled(page);
  assert.match((await text("tick")) ?? "", /Tick [34] of 6/);
  await choose("speed", 6);
  await click("#play");
  assert.equal(await text("tick"), "Tick 6 of 6");
});

pageTest(
  "the address names a tick, a player and an identity",
  `${huntPage}#tick=3&player=${bigPlayer}&id=${wolf}`,
  async ({ page, text, press }) => {
    assert.match((await text("sentence")) ?? "", new RegExp(`^Player ${bigPlayer} does not see identity ${wolf}`));
    await press("ArrowRight");
    await page.waitForURL((url) => url.hash === `#tick=4&player=${bigPlayer}&id=${wolf}`);
  },
);

const triangle = [
  [0, 0],
  [12, -6],
  [12, 6],
];
const platformer = traceOf([
  { op: "rule_set", name: "any", rules: [{ type: "volume", dead_zone: 1 }, { type: "reach" }, { type: "camera" }] },
  { op: "default_rule_set", name: "any" },
  { op: "add_player", player: 1 },
  { op: "join_group", group: 1, player: 1 },
  { op: "set_camera", group: 1, viewport: [32, 18] },
  { op: "spawn", id: 1, owner: 1 },
  { op: "set_reach", id: 1, levels: [triangle] },
  { op: "spawn", id: 2, position: [-6, 2, 0] },
  {
    op: "set_volumes",
    id: 2,
    volumes: [{ sphere: { radius: 3 } }, { box: { half_size: [2, 1, 1], rotation: [0, 0, 1, 2] } }],
  },
  { op: "spawn", id: 3, position: [9, -8, 0] },
  { op: "set_surface", id: 3, min: [-6, 0], max: [6, 0] },
  { op: "tick" },
]);

pageTest("shapes are drawn, in their plane", makePage(["-"], platformer), async ({ pixels, value, text }) => {
  assert.equal(await value("plane"), "xy");
  for (const color of [palette.volume, palette.reach, palette.camera, palette.seen]) {
    assert.ok((await pixels(color)) > 150, `too few pixels of ${color}`);
  }
  assert.match((await text("legend")) ?? "", /VolumeReachSurfaceCamera$/);
});

const sampled = "mob-field --scale 0.05 --to 3 --players 1 --identities 500 --explain 5".split(" ");

pageTest("a scene says what it left out", makePage(sampled), async ({ text, press, click, page }) => {
  for (const flag of ["--player ID", "--identities all", "--explain all", "--to"]) {
    assert.ok((await text("omissions"))?.includes(flag), flag);
  }
  await press("n");
  assert.match((await text("sentence")) ?? "", /^Player 0 sees/);
  await click("#whole");
  await press("Escape");
  for (let x = 300; (await text("identity-name")) === "No identity"; x += 20) {
    await page.locator("#map").click({ position: { x, y: 300 } });
    await settled(page);
  }
  assert.match((await text("no-sentence")) ?? "", /--player 0 --from 1 --to 1 --explain all$/);
});

browserTest("a page that is cut off says so", async (browser) => {
  const path = makePage(["-"], hunt);
  writeFileSync(path, readFileSync(path, "utf8").split('<script type="application/octet-stream" id="index"')[0]);
  const { page } = await open(browser, path);
  assert.match((await page.locator("#status").textContent()) ?? "", /cannot be shown.*cut off/);
  await page.close();
});
