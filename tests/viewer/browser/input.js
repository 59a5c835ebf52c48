// The pointer and the focus, while the page changes under them.
import assert from "node:assert/strict";
import { settled } from "../support.js";
import { nextFrames, pageTest } from "./hands.js";
import { village } from "./village.js";

pageTest("the tip follows the tick, and stays on the map", `${village}#tick=2&player=1`, async (hands) => {
  const { page, find, press, text, box } = hands;
  await find("200");
  const map = await box("#map");
  const [x, y] = [map.x + map.width / 2, map.y + map.height / 2];
  await page.mouse.move(x, y);
  assert.equal(await text("tip"), "200");
  await press("ArrowRight", "ArrowRight");
  assert.equal(await text("tip"), "202");
  await press("Home");
  assert.ok(await page.locator("#tip").isHidden());

  await press("h");
  await page.mouse.move(map.x + map.width - 3, map.y + map.height - 3);
  const tip = await box("#tip");
  assert.ok(tip.x + tip.width <= map.x + map.width && tip.y + tip.height <= map.y + map.height);
});

pageTest("a chip takes a click during play", `${village}#tick=2&player=1`, async ({ page, text, box, choose }) => {
  await choose("speed", 2);
  const chip = await box("#entered .chip");
  await page.mouse.move(chip.x + 5, chip.y + 5);
  await page.keyboard.press("Space");
  await page.mouse.down();
  const [pressed, tick] = [await text("entered"), await text("tick")];
  await page.waitForFunction((old) => document.getElementById("tick")?.textContent !== old, tick);
  await page.mouse.up();
  await nextFrames(page);
  await page.keyboard.press("End");
  await settled(page);
  assert.equal(await text("identity-name"), `Identity ${pressed}`);
});

pageTest("the focus stays among the chips on a step", `${village}#tick=2&player=1`, async ({ page, press, text }) => {
  await page.locator("#entered .chip").focus();
  await press("ArrowRight");
  assert.equal(await page.locator("#entered:focus-within").count(), 1);
  await press("Tab", "Enter");
  assert.equal(await text("identity-name"), "Identity 201");
});

pageTest("a list gets the keys that are typed in it", `${village}#tick=5&player=1`, async ({ page, press, text }) => {
  await page.locator("#player").focus();
  await press("Home");
  assert.equal(await text("player-name"), "No player");
  await press("End");
  assert.equal(await text("player-name"), "Player ada (2)");
  const picture = () => page.locator("#map").evaluate((map) => /** @type {HTMLCanvasElement} */ (map).toDataURL());
  await page.locator("#zoom-in").dispatchEvent("click");
  await settled(page);
  const before = await picture();
  await press("0", "a");
  assert.ok((await picture()) === before, "the map has moved");
  assert.equal(await text("tick"), "Tick 5 of 40");
  await press("Escape", "End");
  assert.equal(await text("tick"), "Tick 40 of 40");
});
