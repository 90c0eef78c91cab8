import { SCRAMBLE, button, cubeText, expect, open, solve, sticker, test } from "./fixtures";
import { playerIsAtEnd, playerShows } from "./player";

test("a cube that is painted by clicking is solved and played to the end", async ({ page }) => {
  await open(page);
  // The stickers that R U changes.
  const strokes = {
    green: "U7 U8 U9 L1 L2",
    yellow: "F6 F9 L3",
    blue: "R2 R3 D3 D6 D9",
    white: "R1 B4 B7",
    red: "F1 F2 F3",
    orange: "B1 B2 B3",
  };
  for (const [colour, names] of Object.entries(strokes)) {
    await page.getByRole("radio", { name: colour }).check();
    for (const name of names.split(" ")) await sticker(page, name).click();
  }
  await expect(page.locator("#verdict")).toHaveText("This cube can be solved.");
  await solve(page);
  expect(await playerShows(page, "R U")).toBe(true);
  expect(await playerIsAtEnd(page)).toBe(false);

  await button(page, "Play").click();
  await expect.poll(() => playerIsAtEnd(page)).toBe(true);
  expect(await playerShows(page, "")).toBe(true);
  await expect(page.locator("#position")).toHaveText("2 / 2");
  await expect(page.locator("twisty-player")).toBeVisible();
});

test("choosing a stage plays it and no more", async ({ page }) => {
  await open(page, { cube: SCRAMBLE, method: "cfop" });
  await solve(page);
  const [cross = "", pair = ""] = await page.locator(".stage .moves").allTextContents();
  await page.getByLabel("Speed").selectOption("10");
  await page.getByRole("button", { name: /^Pair 1/ }).click();
  await expect(button(page, "Play")).toBeVisible();
  expect(await playerShows(page, `${SCRAMBLE} ${cross} ${pair}`)).toBe(true);
  await expect(page.locator(".stage[aria-current]")).toContainText("Pair 1");
});

test("the player shows one size after another, each as it is held", async ({ page }) => {
  for (const settings of [
    { size: "7", method: "commutators", cube: "y 3Rw U 2F' 4L", time: "0.5" },
    { size: "2", method: "optimal", cube: "x y R U F'", time: "" },
    { size: "3", method: "lbl", cube: `z' y2 ${SCRAMBLE}`, time: "" },
    { size: "4", method: "reduction", cube: "x2 Rw U 2F' L D2", time: "" },
  ]) {
    await open(page, settings);
    await solve(page);
    await expect(page.locator("#player-note")).toBeEmpty();
    expect(await playerShows(page, settings.cube), `size ${settings.size}`).toBe(true);
  }
});

test("a cube in another colour scheme is played with a note", async ({ page }) => {
  await open(page, { cube: "U=yyyy R=bbrr F=rrgg D=wwww L=ggoo B=oobb" });
  await solve(page);
  await expect(page.locator("#player-note")).toContainText("not arranged in the usual way");
});

test("Cancel drops the request, and the next one is answered", async ({ page }) => {
  await open(page, { cube: SCRAMBLE, time: "25" });
  const started = page.waitForResponse("**/api/solve");
  await button(page, "Solve").click();
  await started;
  await expect(page.getByRole("progressbar")).toBeVisible();

  const dropped = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/api/solve"));
  await button(page, "Cancel").click();
  await dropped;
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(button(page, "Solve")).toBeFocused();

  await page.getByLabel("Seconds").clear();
  await solve(page);
});

test("changing the cube takes its solution away", async ({ page }) => {
  await open(page, { cube: "R U" });
  await solve(page);
  await button(page, "Random scramble").click();
  await expect(cubeText(page)).toHaveValue(/^(\S+ ){10}/);
  await expect(page.locator("#solution")).toBeHidden();
});
