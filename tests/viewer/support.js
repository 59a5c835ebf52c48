// Runs the built command, and opens its pages.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { openBlock } from "../../viewer/page/reader.js";
import { Recording } from "../../viewer/page/recording.js";

/** @import { Browser, Page } from "playwright-core" */

const folder = mkdtempSync(join(tmpdir(), "purview-viewer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let pages = 0;

/**
 * Returns its standard output.
 * @param {string[]} args
 * @param {string} input
 */
export function purview(args, input = "") {
  if (!process.env.PURVIEW) throw new Error("set PURVIEW to the path of a built purview");
  // It may stop reading before the input ends, so only its status tells of a failure.
  const { status, stdout, stderr, error } = spawnSync(process.env.PURVIEW, args, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`purview ${args.join(" ")}: ${stderr || error}`);
  return stdout;
}

/**
 * Returns the path of the page.
 * @param {string[]} args
 * @param {string} input
 */
export function makePage(args, input = "") {
  const path = join(folder, `${++pages}.html`);
  purview(["view", ...args, "-o", path], input);
  return path;
}

/**
 * Opens a page without a browser. The one that was opened before can no longer be read.
 * @param {string} path
 */
export async function readPage(path) {
  const html = readFileSync(path, "utf8");
  const blocks = new Map([...html.matchAll(/octet-stream" id="(.*?)">(.*?)</g)].map(([, id, text]) => [id, text]));
  const getElementById = (/** @type {string} */ id) => (blocks.has(id) ? { textContent: blocks.get(id) } : null);
  Object.assign(globalThis, { document: { getElementById } });
  return new Recording(await openBlock("index"));
}

/**
 * BigInts become JSON numbers.
 * @param {object[]} calls
 */
export function traceOf(calls) {
  const marked = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "bigint" ? `bigint ${value}` : value;
  return calls.map((call) => `${JSON.stringify(call, marked).replace(/"bigint (\d+)"/g, "$1")}\n`).join("");
}

/**
 * @typedef {object} ReplayLine Whole numbers are text, to keep their 64 bits.
 * @property {string} player
 * @property {string} [explain]
 * @property {string} [sentence]
 * @property {string[]} [entered]
 * @property {string[]} [exited]
 * @property {string[][]} [tiers]
 * @property {string} [refused]
 */

/**
 * @param {string} trace
 * @returns {ReplayLine[]}
 */
export function replay(trace) {
  const lines = purview(["replay", "-"], trace).trim().split("\n");
  return lines.map((line) => JSON.parse(line.replace(/(?<=[:[,])\d+(?=[,\]}])/g, '"$&"')));
}

const commands = {
  Chromium: ["chromium", "chromium-browser", "google-chrome"],
  Firefox: ["firefox-esr", "firefox"],
};

/**
 * CHROMIUM or FIREFOX names the browser, if it is not on the PATH.
 * @param {keyof commands} name
 */
export async function launch(name = "Chromium") {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((place) => commands[name].map((command) => join(place, command)));
  const setting = name.toUpperCase();
  const executablePath = process.env[setting] ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error(`${name} is not on the PATH, and ${setting} is not set`);
  const { chromium, firefox } = await import("playwright-core");
  // This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright 1.66 sends a command that Firefox
  // 153 lacks, so package.json stays below it.
  if (name === "Firefox") return firefox.launch({ executablePath, channel: "moz-firefox" });
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Waits until the page has drawn every change.
 * @param {Page} page
 */
export async function settled(page) {
  await page.locator('body[aria-busy="false"]').waitFor({ state: "attached" });
}

/**
 * Opens a page with the network off. `faults` gathers its errors and warnings, and whatever else it tries to load.
 * @param {Browser} browser
 * @param {string} path
 */
export async function open(browser, path, hash = "", deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor, offline: true });
  page.setDefaultTimeout(20_000);
  const address = pathToFileURL(path).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url() === address || faults.push(`request: ${request.url()}`));
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  await page.goto(address + hash);
  await page.locator("#status:not(:has-text('Unpacking')), body[aria-busy='false']").first().waitFor();
  return { page, faults };
}
