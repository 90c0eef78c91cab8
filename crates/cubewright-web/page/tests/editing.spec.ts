import { button, cubeText, expect, open, sticker, test } from "./fixtures";

test("a wrong sticker is marked until it is mended", async ({ page }) => {
  await open(page);
  await cubeText(page).fill("gboywgyoworbyrobywowbyggwbrroyryowoorbgworrbgywygbggwb");
  await expect(page.locator("#verdict")).toContainText("U8 should be r");
  await expect(page.locator(".suspect")).toHaveAccessibleName("U8, orange, suspect");

  await button(page, "Solve").click();
  await expect(sticker(page, "U8")).toBeFocused();
  await page.keyboard.press("r");
  await expect(page.locator("#verdict")).toHaveText("This cube can be solved.");
  await expect(page.locator(".suspect")).toHaveCount(0);
});

test("a bad move is marked after text that is not ASCII", async ({ page }) => {
  await open(page, { cube: "R’ U’ Q F" });
  await expect(page.locator("#verdict mark")).toHaveText("Q");
});

test("a state in any symbols brings its own size", async ({ page }) => {
  await open(page);
  await cubeText(page).fill("aaaattkkkkccppppccqqqqtt");
  await expect(page.getByRole("radio", { name: "2x2x2" })).toBeChecked();
  await expect(page.locator("#verdict")).toContainText("a as white");
  await expect(page.locator("#verdict")).toContainText("p as yellow");

  await page.getByRole("radio", { name: "4x4x4" }).check();
  await expect(cubeText(page)).toBeEmpty();
  await expect(page.locator(".sticker")).toHaveCount(96);
});

test("pasted markup stays text", async ({ page }) => {
  const markup = '<img/src=x/onerror="alert(1)"><b>R</b>';
  await open(page, { cube: markup, method: markup, metric: markup, size: markup });
  await expect(cubeText(page)).toHaveValue(markup);
  await expect(page.locator("#verdict")).toContainText("<");

  const error = { kind: "bad-move", message: markup, span: [0, 30] };
  await page.route("**/api/check", (route) => route.fulfill({ status: 400, json: { error } }));
  await button(page, "Solve").click();
  await expect(page.locator("#verdict")).toContainText(markup);
  await expect(page.locator("main b, main [onerror]")).toHaveCount(0);
});

test("the address holds the cube through a reload and Back", async ({ page }) => {
  await open(page);
  await page.getByRole("radio", { name: "4x4x4" }).check();
  await page.getByLabel("Method").selectOption("reduction");
  await cubeText(page).fill("Rw U'");
  await expect(sticker(page, "D4")).toHaveText("B");
  await sticker(page, "D4").click();
  await page.getByRole("link", { name: "Solver" }).click();

  await page.reload();
  await expect(sticker(page, "D4")).toHaveText("W");
  await expect(page.getByLabel("Method")).toHaveValue("reduction");

  await page.goBack();
  await expect(cubeText(page)).toHaveValue("Rw U'");
  await expect(sticker(page, "D4")).toHaveText("B");
});
