import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: "es2022",
    // three.js is one large chunk, and is loaded only when there is a solution to show.
    chunkSizeWarningLimit: 700,
  },
});
