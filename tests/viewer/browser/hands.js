// Runs each test in Chromium and in Firefox, with what a person can do on a page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, settled } from "../support.js";

/** @import { Browser, Page } from "playwright-core" */

const browsers = await Promise.all([launch("Chromium"), launch("Firefox")]);
after(() => Promise.all(browsers.map((browser) => browser.close())));

/**
 * Waits for what the browser holds back until a frame, such as a turn of the wheel or a new size.
 * @param {Page} page
 */
export function nextFrames(page) {
  return page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

/** What a person can do on a page. Each waits for the drawing. @param {Page} page */
function handsOn(page) {
  const map = page.locator("#map");
  /** @type {<T extends unknown[]>(act: (...args: T) => Promise<unknown>) => (...args: T) => Promise<void>} */
  const waiting =
    (act) =>
    (...args) =>
      act(...args).then(() => settled(page));
  return {
    page,
    text: async (/** @type {string} */ id) =>
      (await page.locator(`#${id}`).textContent())?.replace(/[\u2068\u2069]/g, ""),
    value: (/** @type {string} */ id) => page.locator(`#${id}`).inputValue(),
    press: waiting(async (/** @type {string[]} */ ...keys) => {
      for (const key of keys) await page.keyboard.press(key).then(() => settled(page));
    }),
    click: waiting((/** @type {string} */ selector) => page.locator(selector).click()),
    scrub: waiting((/** @type {number} */ tick) => page.locator("#slider").fill(String(tick - 1))),
    choose: waiting((/** @type {string} */ id, /** @type {number} */ index) => page.selectOption(`#${id}`, { index })),
    /** Also puts it in the middle of the map. */
    find: waiting((/** @type {string} */ text) => page.fill("#find", text).then(() => page.press("#find", "Enter"))),
    go: waiting((/** @type {string} */ hash) =>
      page.evaluate(async (next) => {
        const changed = new Promise((done) => window.addEventListener("hashchange", done, { once: true }));
        location.hash = next;
        await changed;
      }, hash),
    ),
    resize: waiting(async (/** @type {number} */ width, /** @type {number} */ height) => {
      await page.setViewportSize({ width, height });
      await page.waitForFunction((wanted) => window.innerWidth === wanted, width);
      await nextFrames(page);
    }),
    box: async (/** @type {string} */ selector) => (await page.locator(selector).boundingBox()) ?? assert.fail(selector),
    /** How many pixels of the map have about this colour. */
    pixels: (/** @type {number[]} */ color, tolerance = 12) =>
      map.evaluate((canvas, { wanted, within }) => {
        const { width, height } = /** @type {HTMLCanvasElement} */ (canvas);
        const copy = new OffscreenCanvas(width, height).getContext("2d");
        copy?.drawImage(/** @type {HTMLCanvasElement} */ (canvas), 0, 0);
        const data = copy?.getImageData(0, 0, width, height).data ?? [];
        let count = 0;
        for (let at = 0; at < data.length; at += 4) {
          if (wanted.every((part, nth) => Math.abs(data[at + nth] - part) < within)) count++;
        }
        return count;
      }, { wanted: color, within: tolerance }),
  };
}

/**
 * @param {string} name
 * @param {(browser: Browser) => Promise<void>} use
 */
export function browserTest(name, use) {
  test(name, { concurrency: true }, async (context) => {
    await Promise.all(browsers.map((browser) => context.test(browser.browserType().name(), () => use(browser))));
  });
}

/**
 * A test on a page, which must raise no error and load nothing.
 * @param {string} name
 * @param {string} address Its path, and any fragment.
 * @param {(hands: ReturnType<typeof handsOn>) => Promise<void>} use
 */
export function pageTest(name, address, use) {
  browserTest(name, async (browser) => {
    const [path, hash] = address.split(/(?=#)/);
    const { page, faults } = await open(browser, path, hash);
    assert.deepEqual(faults, []);
    await use(handsOn(page));
    assert.deepEqual(faults, []);
    await page.close();
  });
}
