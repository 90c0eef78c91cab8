import { COLOURS, SIZES, colourName } from "../cube/stickers";
import { byId, html } from "../dom";

/** A group of native radio buttons, which brings its own arrow keys. */
export class Picker {
  readonly #radios: HTMLInputElement[] = [];
  readonly #group: HTMLElement;

  constructor(id: string) {
    this.#group = byId(id, HTMLElement);
  }

  get value(): string {
    return this.#radios.find((radio) => radio.checked)?.value ?? "";
  }

  set value(value: string) {
    for (const radio of this.#radios) radio.checked = radio.value === value;
  }

  add(value: string, name: string, face: HTMLElement): void {
    const radio = html("input", { type: "radio", name: this.#group.id, value, "aria-label": name });
    radio.checked = this.#radios.length === 0;
    face.setAttribute("aria-hidden", "true");
    this.#radios.push(radio);
    this.#group.append(html("label", { class: "choice", title: name }, radio, face));
  }

  onChange(react: () => void): void {
    this.#group.addEventListener("change", react);
  }
}

export function sizePicker(): Picker {
  const picker = new Picker("sizes");
  for (const size of SIZES) picker.add(String(size), `${size}x${size}x${size}`, html("span", {}, `${size}×${size}`));
  return picker;
}

export function colourPicker(): Picker {
  const picker = new Picker("palette");
  for (const colour of COLOURS) {
    picker.add(colour, colourName(colour), html("span", { "data-colour": colour }, colour.toUpperCase()));
  }
  return picker;
}
