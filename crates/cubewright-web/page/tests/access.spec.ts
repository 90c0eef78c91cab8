import type { Locator, Page } from "@playwright/test";
import { SCRAMBLE, button, expect, open, solve, sticker, test } from "./fixtures";
import { playerIsAtEnd } from "./player";

/** The bound is far below the number of stickers, so this also shows that the net is one stop. */
async function tabTo(page: Page, target: Locator): Promise<void> {
  for (let presses = 0; presses < 12; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error("Tab does not reach it");
}

function overflow(page: Page): Promise<number> {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}

test("a cube is painted, solved and stepped through by keyboard alone", async ({ page }) => {
  await open(page);
  await tabTo(page, page.getByRole("radio", { name: "3x3x3" }));
  await page.keyboard.press("ArrowLeft");
  await tabTo(page, sticker(page, "U1"));
  for (const [key, name] of [
    ["ArrowDown", "U3"],
    ["ArrowDown", "F1"],
    ["ArrowLeft", "L2"],
    ["ArrowUp", "L2"],
    ["PageDown", "F2"],
    ["Home", "U1"],
  ] as const) {
    await page.keyboard.press(key);
    await expect(sticker(page, name)).toBeFocused();
  }

  await page.keyboard.type("wwww" + "ggoo" + "rrgg" + "bbrr" + "oobr");
  await page.keyboard.press("Backspace");
  await expect(page.locator("#verdict")).toHaveText("1 sticker left to paint.");
  await page.keyboard.press("b");

  await tabTo(page, button(page, "Solve"));
  await page.keyboard.press("Enter");
  await expect(page.locator("#solver-view .outcome")).toContainText("1 move in htm, proved shortest");
  await tabTo(page, button(page, "Next move"));
  await page.keyboard.press("Space");
  await expect.poll(() => playerIsAtEnd(page)).toBe(true);
});

test("nothing overflows a phone's screen", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, { cube: SCRAMBLE, method: "cfop" });
  await solve(page);
  expect(await overflow(page)).toBe(0);

  await page.getByRole("radio", { name: "7x7x7" }).check();
  expect((await sticker(page, "B49").boundingBox())?.width).toBeGreaterThan(18);
  expect(await overflow(page)).toBe(0);

  await page.getByRole("link", { name: "Plots" }).click();
  await expect(page.getByRole("table")).toHaveCount(3);
  expect(await overflow(page)).toBe(0);
});
