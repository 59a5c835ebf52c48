// Takes a picture of a page: node tests/viewer/screenshot.js PAGE.html PICTURE.png [#ADDRESS] [KEY...]
import { resolve } from "node:path";
import { launch, open, settled } from "./support.js";

const [path, picture, hash, ...keys] = process.argv.slice(2);
const browser = await launch();
const { page, faults } = await open(browser, resolve(path), hash);
for (const key of keys) await page.keyboard.press(key).then(() => settled(page));
await page.screenshot({ path: picture });
await browser.close();
if (faults.length > 0) throw new Error(faults.join("\n"));
