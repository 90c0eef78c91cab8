import type { SolveOptions } from "../api/types";
import { byId } from "../dom";
import { change, settings, watch } from "../settings";
import { methodsFor, metricOption } from "./methods";

/** Keeps the choices to those that suit the size and the method. Returns a reader of what is chosen. */
export function startOptions(): () => SolveOptions {
  const method = byId("method", HTMLSelectElement);
  const metric = byId("metric", HTMLSelectElement);
  const time = byId("time", HTMLInputElement);

  method.addEventListener("change", () => change({ method: method.value }, "options"));
  metric.addEventListener("change", () => change({ metric: metric.value }, "options"));
  time.addEventListener("input", () => change({ time: time.value }, "options"));

  watch(["size", "method", "metric"], () => {
    const methods = methodsFor(settings().size);
    offer(method, methods.map(({ label, name }) => new Option(label, name)), settings().method);
    offer(metric, methods[method.selectedIndex]?.metrics.map(metricOption) ?? [], settings().metric);
  });
  watch(["time"], () => {
    if (time.value !== settings().time) time.value = settings().time;
  });

  return () => ({ method: method.value, metric: metric.value, time: time.value ? time.valueAsNumber : undefined });
}

/** Selects `wanted` if it is on offer, and otherwise the first. */
function offer(select: HTMLSelectElement, options: HTMLOptionElement[], wanted: string): void {
  select.replaceChildren(...options);
  select.selectedIndex = Math.max(0, options.findIndex(({ value }) => value === wanted));
}
