// Sends each move to Python and shows what it draws. Moves made meanwhile merge into one.
import { all, one } from "./page";
import * as python from "./python";

type Input = HTMLInputElement | HTMLSelectElement;
type Drawn = { marks: string; readout: string };

function placeOf(input: Input): number {
  if (input instanceof HTMLSelectElement) return input.selectedIndex;
  return Number(input.type === "checkbox" ? input.checked : input.value);
}

function nameValue(input: Input): void {
  if (!input.dataset.labels || !input.nextElementSibling) return;
  const label = JSON.parse(input.dataset.labels)[placeOf(input)];
  input.setAttribute("aria-valuetext", label);
  input.nextElementSibling.textContent = label;
}

export function setUpExplorer(box: HTMLElement): void {
  const inputs = all<Input>("input, select", box);
  const [marks, readout] = [all(".marks", box), one(".readout", box)];
  const places = () => inputs.map(placeOf);

  async function draw(): Promise<void> {
    box.setAttribute("aria-busy", "true");
    if (!python.ready()) readout.replaceChildren(python.waiting(""));
    try {
      for (let drawn = ""; drawn !== String(places()); ) {
        drawn = String(places());
        const scene = await python.ask<Drawn>("move", { ...box.dataset, places: places() });
        for (const strip of marks) strip.innerHTML = scene.marks;
        readout.innerHTML = scene.readout;
      }
    } catch (error) {
      readout.replaceChildren(python.failure(error, draw));
    }
    box.removeAttribute("aria-busy");
  }

  inputs.forEach(nameValue);
  box.oninput = ({ target }) => {
    nameValue(target as Input);
    if (!box.hasAttribute("aria-busy")) void draw();
  };
}
