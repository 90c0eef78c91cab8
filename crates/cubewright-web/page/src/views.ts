import { byId } from "./dom";
import { addressOf, settings, watch } from "./settings";

/** Shows the view that the address names. The links to the views carry the cube along. */
export function startViews(): void {
  for (const view of ["solver", "plots"] as const) {
    const link = byId(`${view}-link`, HTMLAnchorElement);
    const content = byId(`${view}-view`, HTMLElement);
    watch(["view", "size", "cube", "method", "metric", "time"], () => {
      const shown = settings().view === view;
      content.hidden = !shown;
      link.href = addressOf({ ...settings(), view });
      link.setAttribute("aria-current", shown ? "page" : "false");
    });
  }
}
