import { explain, type Tracking } from "./api/client";
import type { Progress } from "./api/types";
import { html, setText } from "./dom";
import { sentence } from "./words";

/** The progress bar, Cancel button and outcome of a form's request, shown under the form. */
export class Job {
  readonly #form: HTMLFormElement;
  readonly #bar = html("progress", { max: 1, "aria-label": "Progress" });
  readonly #step = html("span", { class: "hint" });
  readonly #cancel = html("button", { type: "button" }, "Cancel");
  readonly #panel = html("div", { class: "job", hidden: "" }, this.#bar, this.#cancel, this.#step);
  readonly #outcome = html("p", { class: "message outcome", role: "status" });
  #running: AbortController | undefined;

  constructor(form: HTMLFormElement) {
    this.#form = form;
    form.after(this.#panel, this.#outcome);
    this.#cancel.addEventListener("click", () => this.end("Cancelled."));
  }

  /** Runs `work` in place of any that is running, and shows the text that it returns, or its error. */
  async run(work: (tracking: Tracking) => Promise<string>): Promise<void> {
    this.end("");
    const { signal } = (this.#running = new AbortController());
    this.#panel.hidden = false;
    this.#showProgress({ step: "working", fraction: null });
    try {
      const summary = await work({ signal, onProgress: (progress) => this.#showProgress(progress) });
      if (!signal.aborted) this.end(summary, "good");
    } catch (error) {
      if (!signal.aborted) this.end(explain(error), "bad");
    }
  }

  /** Stops any work. Dropping the request is what stops the server's search. */
  end(outcome: string, tone: "plain" | "good" | "bad" = "plain"): void {
    this.#running?.abort();
    // A hidden button would take the keyboard's place in the page with it.
    if (document.activeElement === this.#cancel) this.#form.querySelector("button")?.focus();
    this.#panel.hidden = true;
    this.#outcome.dataset.tone = tone;
    setText(this.#outcome, outcome);
  }

  #showProgress({ step, fraction }: Progress): void {
    setText(this.#step, `${sentence(step)}…`);
    if (fraction === null) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }
}
