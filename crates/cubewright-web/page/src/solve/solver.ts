import { ask } from "../api/client";
import type { Answer } from "../api/types";
import { writePainted } from "../cube/stickers";
import { byId } from "../dom";
import type { Editor } from "../editor/editor";
import { Job } from "../job";
import { settings, watch } from "../settings";
import { SolutionView } from "../solution/solution";
import { counted, duration, sentence } from "../words";
import { startOptions } from "./options";

/** Makes the Solve button work. */
export function startSolver(editor: Editor): void {
  const form = byId("solve-form", HTMLFormElement);
  const options = startOptions();
  const job = new Job(form);
  const view = new SolutionView();

  async function solve(): Promise<void> {
    const reading = await editor.check();
    if (!reading) return;
    const { stickers, state } = reading;
    if (state !== "solvable" || !stickers) {
      job.end(state === "unfinished" ? "Paint every sticker first." : reading.message, "bad");
      editor.focusFault();
      return;
    }
    view.hide();
    await job.run(async (tracking) => {
      const { cube, size } = settings();
      view.preload();
      const answer = await ask("solve", { cube: cube.trim() || writePainted(stickers), size, ...options() }, tracking);
      if (!answer.solution) return "This cube is solved already.";
      await view.show(answer, stickers);
      return summary(answer);
    });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void solve();
  });
  watch(["cube", "size"], () => {
    job.end("");
    view.hide();
  });
}

function summary({ length, metric, optimal, seconds, notes = [] }: Answer): string {
  const found = `${counted(length, "move")} in ${metric}${optimal ? ", proved shortest" : ""}`;
  return [`${found}. Found in ${duration(seconds)}.`, ...notes.map(sentence)].join("\n");
}
