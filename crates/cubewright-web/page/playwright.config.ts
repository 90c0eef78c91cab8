import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 8471;
const origin = `http://127.0.0.1:${PORT}`;
const binary = process.env.CUBEWRIGHT_WEB;
const server = binary ? `"${binary}"` : "cargo run -p cubewright-web --";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!path) throw new Error("Put chromium on PATH, or name a browser in CHROMIUM.");
  return path;
}

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  expect: { timeout: 15_000 },
  use: {
    baseURL: origin,
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // WebGL in software, so that the 3D player is tested without a graphics card.
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
      ],
    },
  },
  webServer: {
    command: `${server} --port ${PORT} --tables cached`,
    url: origin,
    // Cargo may have to build the server first.
    timeout: 600_000,
  },
});
