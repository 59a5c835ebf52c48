// The address, the search, and what the panel says of rules.
import assert from "node:assert/strict";
import { settled } from "../support.js";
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
