import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const SCRAMBLE = "D2 B' L2 F' D2 F' R2 U2 L2 B U' L' B2 R' D F' L2 R B' U2";

/** Every test also fails on a request to another origin, an exception, or an error in the console. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const complaints: string[] = [];
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== baseURL) complaints.push(`request to ${request.url()}`);
    });
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
      // Chromium logs the API's refusals, which the page expects.
      const refusal = message.location().url.includes("/api/") && /status of 4(00|22)/.test(message.text());
      if (message.type() === "error" && !refusal) complaints.push(message.text());
    });
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export async function open(page: Page, settings: Record<string, string> = {}): Promise<void> {
  await page.goto(`/#${new URLSearchParams(settings).toString()}`);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function sticker(page: Page, name: string): Locator {
  return page.getByTitle(name, { exact: true });
}

export function cubeText(page: Page): Locator {
  return page.getByLabel("Scramble or state");
}

/** Solves the cube, and waits for the player to have it. */
export async function solve(page: Page): Promise<void> {
  await button(page, "Solve").click();
  await expect(page.locator("#solver-view .outcome")).toContainText("Found in");
}
