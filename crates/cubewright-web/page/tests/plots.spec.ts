import { button, cubeText, expect, open, test } from "./fixtures";

test("the plots view has the census, the model and the published bounds", async ({ page }) => {
  await open(page, { cube: "R U" });
  await page.getByRole("link", { name: "Plots" }).click();
  await expect(page.locator("#census table")).toContainText("574,908");
  await expect(page.locator("#estimate table")).toContainText("0.6281");
  for (const name of [/^Census of 3x3x3/, /^Distance model/]) {
    const image = page.getByRole("img", { name });
    await expect.poll(() => image.evaluate((img: HTMLImageElement) => img.naturalWidth)).toBeGreaterThan(0);
  }
  await expect(page.getByRole("img", { name: /^Published bounds/ })).toBeVisible();
  await expect(page.getByRole("row", { name: /Thistlethwaite/ })).toContainText("52");

  await page.getByLabel("Group").selectOption("<U,R>");
  await button(page, "Count").click();
  await expect(page.getByRole("img", { name: /^Census of <U,R>/ })).toBeVisible();

  await page.goBack();
  await expect(cubeText(page)).toBeVisible();
  await expect(cubeText(page)).toHaveValue("R U");
});
