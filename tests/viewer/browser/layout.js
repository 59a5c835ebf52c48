// All can be read: in narrow windows, on the heat map, and among the map's labels.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { palette } from "../../../viewer/page/palette.js";
import { makePage, purview } from "../support.js";
import { pageTest } from "./hands.js";
import { largestId, longName, village } from "./village.js";

/** @import { Page } from "playwright-core" */

/** Runs in the page. Returns the texts and controls that are cut off at the side, by the window or by a box. */
function findCutOff() {
  const parts = document.querySelectorAll("header > *, #notes *, #tools *, aside h2 *, aside p, aside dd, footer *");
  const isCutOff = (/** @type {Element} */ part) =>
    [...part.getClientRects()].some(({ left, right }) => {
      for (let around = part.parentElement; around; around = around.parentElement) {
        const box = around.getBoundingClientRect();
        if (box.width > 0 && (left < box.left - 1 || right > box.right + 1)) return true;
      }
      return !part.matches("select, input") && part.clientWidth > 0 && part.scrollWidth > part.clientWidth + 1;
    });
  return [...parts].filter(isCutOff).map((part) => part.id || part.textContent);
}

pageTest("all can be read at 375, 800 and 960 px", `${village}#tick=12&player=1&id=${largestId}`, async (hands) => {
  const { page, resize, box, text } = hands;
  assert.equal(await text("identity-name"), `Identity ${longName} (${largestId})`);
  assert.equal(await text("identity-sight"), "seen");
  for (const [width, height] of [
    [375, 740],
    [800, 600],
    [960, 700],
    [1440, 860],
  ]) {
    await resize(width, height);
    assert.deepEqual(await page.evaluate(findCutOff), [], `at ${width} px`);
    // Firefox's scroll bar takes some of the window.
    const room = await page.evaluate(() => document.documentElement.clientWidth);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= room, `scrolls at ${width} px`);
    const [map, sentence] = [await box("#map"), await box("#sentence")];
    assert.ok(map.width >= Math.min(room, 375) && map.height >= 190, `the map is small at ${width} px`);
    assert.ok(sentence.y + sentence.height - map.y <= height, `no screen has the map and the sentence at ${width} px`);
  }
});

const market = fileURLToPath(new URL("../../../data/tables/market.csv", import.meta.url));

pageTest("a mark stands out on the heat map", makePage(["-"], purview(["import", market])), async (hands) => {
  const { page, press, pixels } = hands;
  await press(".", "h");
  assert.match((await page.locator("#space option:checked").textContent()) ?? "", /cellar/);
  const [mark, rim] = await page.locator("#map").evaluate((map, grey) => {
    const { width, height } = /** @type {HTMLCanvasElement} */ (map);
    const context = /** @type {HTMLCanvasElement} */ (map).getContext("2d");
    const data = context?.getImageData(0, 0, width, height).data ?? [];
    const colorAt = (/** @type {number} */ pixel) => [0, 1, 2].map((part) => data[4 * pixel + part]);
    for (let pixel = 0; pixel < width * height; pixel++) {
      if (grey.every((part, nth) => data[4 * pixel + nth] === part)) return [colorAt(pixel), colorAt(pixel - 2 * width)];
    }
    return [];
  }, palette.unseen);
  assert.deepEqual([mark, rim], [palette.unseen, palette.background]);
  assert.ok((await pixels(palette.unseen)) > 8);
});

/**
 * The labels that the map draws next, with their boxes.
 * @param {Page} page
 */
function watchLabels(page) {
  return page.locator("#map").evaluateHandle((map) => {
    const context = /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (map).getContext("2d"));
    /** @type {{text: string, left: number, top: number, right: number, bottom: number}[]} */
    const labels = [];
    const { fillText, putImageData } = CanvasRenderingContext2D.prototype;
    context.putImageData = (image) => {
      labels.length = 0;
      putImageData.call(context, image, 0, 0, 0, 0, image.width, image.height);
    };
    context.fillText = (text, x, y) => {
      labels.push({ text, left: x, top: y - 11, right: x + context.measureText(text).width, bottom: y + 3 });
      fillText.call(context, text, x, y);
    };
    return labels;
  });
}

pageTest("a ring's label keeps off the marks, and on the map", `${village}#tick=12&player=1`, async (hands) => {
  const { page, find, press, box } = hands;
  const [labels, { width, height }] = [await watchLabels(page), await box("#map")];
  const ringLabel = async () => {
    const label = (await labels.jsonValue()).find(({ text }) => text === "near: 45 + 5") ?? assert.fail("no label");
    assert.ok(label.left >= 0 && label.top >= 0 && label.right <= width && label.bottom <= height);
    return label;
  };
  // This puts a sheep, at the top of the ring, in the middle.
  await find("210");
  const { left, top, right, bottom } = await ringLabel();
  const [x, y] = [width / 2, height / 2];
  assert.ok(right < x - 8 || left > x + 8 || bottom < y - 8 || top > y + 8);
  // The top of the ring is then far above the map.
  await find(String(largestId));
  await press("+", "+");
  await ringLabel();
});
