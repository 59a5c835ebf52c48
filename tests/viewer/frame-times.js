// Prints how long the frames of a page take: node tests/viewer/frame-times.js PAGE.html
import { resolve } from "node:path";
import { launch, open, settled } from "./support.js";

/**
 * Runs in the page. Returns the milliseconds from one frame on the screen to the next.
 * @param {string} activity
 */
async function timeFrames(activity) {
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
  const press = (/** @type {string} */ key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const nextFrame = () => new Promise((drawn) => requestAnimationFrame(() => drawn(performance.now())));
  const times = [];
  let last = await nextFrame();
  for (let nth = 0; nth < 100; nth++) {
    if (activity === "step") press(slider.value === slider.max ? "Home" : "ArrowRight");
    if (activity === "pan") press(nth % 2 ? "a" : "d");
    if (activity === "jump") {
      slider.value = String((nth * 37) % (Number(slider.max) + 1));
      slider.dispatchEvent(new Event("input"));
    }
    let now = await nextFrame();
    while (document.body.ariaBusy === "true") now = await nextFrame();
    times.push(now - last);
    last = now;
  }
  return times.sort((a, b) => a - b);
}

const browser = await launch();
const start = performance.now();
const { page } = await open(browser, resolve(process.argv[2]));
console.log(`Loaded in ${Math.round(performance.now() - start)} ms: ${await page.locator("#summary").textContent()}`);
const devTools = await page.context().newCDPSession(page);
await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
/** Processor seconds of the page's thread, which other programs disturb less than they do the clock. */
const secondsUsed = async () =>
  (await devTools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
for (const [sight, key] of [
  ["one player", "Home"],
  ["whole space", "0"],
  ["with heat map", "h"],
]) {
  await page.keyboard.press(key);
  await settled(page);
  for (const activity of ["step", "pan", "jump"]) {
    const before = await secondsUsed();
    const times = await page.evaluate(timeFrames, activity);
    const work = ((1000 * ((await secondsUsed()) - before)) / times.length).toFixed(1);
    const [median, p95, worst] = [50, 94, 99].map((rank) => times[rank].toFixed(1));
    console.log(`${sight}, ${activity}: median ${median} ms, p95 ${p95}, worst ${worst}; ${work} ms of work`);
  }
}
await browser.close();
