// A running studio, and a designer's hands.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { inFolder, sees, visit } from "../support.mjs";

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true };
/** Three moves, with two ideas and five decoys, in Move the Box. */
export const PYRAMID = "...2...\n...3...\n..213..\n.12243.\n.14224.\n";

export const read = (name) => (existsSync(inFolder(name)) ? readFileSync(inFolder(name), "utf8") : undefined);

/** Runs `use` with the address of a studio on this set. `before` is for the shell that starts it. */
export async function serving(set, use, before = "") {
  const server = spawn("sh", ["-c", `${before} exec tilefall studio ${set} --no-open`], { cwd: inFolder(""), stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const stop = () => (server.kill("SIGKILL"), ended);
  try {
    await use(String((await once(server.stdout, "data"))[0]).trim(), stop);
  } finally {
    await stop();
  }
}

export const working = (address, use, device = LAPTOP) =>
  visit(address, device, async (page) => {
    await page.waitForSelector("body:not([aria-busy])");
    await use(new Desk(page), page);
  });

export const studio = (set, use, device) => serving(set, (address) => working(address, use, device));

class Desk {
  constructor(page) {
    this.page = page;
  }

  /** The middle of a cell, on the screen. */
  at(x, y) {
    return this.page.locator("#board").evaluate(
      (board, [x, y]) => {
        const rows = Math.floor(board.viewBox.baseVal.height / 40);
        const point = new DOMPoint((x + 0.5) * 40, (rows - y - 0.5) * 40).matrixTransform(board.getScreenCTM());
        return [point.x, point.y];
      },
      [x, y],
    );
  }

  async click(x, y, options) {
    await this.page.mouse.click(...(await this.at(x, y)), options);
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.at(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.at(...to)));
    await this.page.mouse.up();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async paste(text) {
    await this.page.click("[data-do=paste]");
    await this.page.fill("#paste textarea", text);
    await this.page.click("#paste .take");
    await this.page.waitForSelector("#paste", { state: "hidden" });
  }

  async name(text) {
    await this.page.fill("#name", text);
    await this.press("Enter");
  }

  /** The open board, as Ctrl-C gives it. */
  grid() {
    return this.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      document.body.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  hears = (words) => this.page.locator("#proof [role=status]").filter({ hasText: words }).waitFor({ state: "attached" });
  figure = (name) => this.page.innerText(`[data-figure=${name}] dd`);
  count = (selector) => this.page.locator(selector).count();
  saved = () => sees(this.page, "#saving", /^(Saved|Kept)/);

  async proven() {
    await this.hears("verified");
    await this.saved();
  }

  /** The words on each thumbnail, in order. */
  async cards() {
    // The shelf follows an edit after a moment.
    await this.page.evaluate(() => new Promise((resume) => setTimeout(() => requestAnimationFrame(resume), 150)));
    return this.page.locator(".slot").evaluateAll((slots) => slots.sort((a, b) => a.dataset.index - b.dataset.index).map((slot) => slot.innerText.replace(/\s+/g, " ").trim()));
  }

  async choose(selector, names) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.click(selector)]);
    await chooser.setFiles(names.map(inFolder));
  }

  /** The path of the file that a click downloads. */
  async download(selector) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    return download.path();
  }
}
