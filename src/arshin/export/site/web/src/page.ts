// What the build wrote into the page, and small ways into the page itself.

/** An exercise (name, code, check), a definition (code) or a `yours()` (variable, name). */
export type Step = { name?: string; code?: string; check?: string; variable?: string };
export type Lesson = { id: string; stem: string; download: string; steps: Step[] };

type Site = {
  worker: string;
  python: { folder: string; archives: string[]; megabytes: number };
  search: string;
  lesson: Lesson | null;
};

export function one<E extends HTMLElement>(selector: string, root: ParentNode = document): E {
  const found = root.querySelector<E>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function all<E extends HTMLElement>(selector: string, root: ParentNode = document): E[] {
  return [...root.querySelectorAll<E>(selector)];
}

/** An element whose text stays text. */
export function element(tag: string, textContent: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/** Say something in the corner of the window. An empty text takes it away. */
export function announce(text: string): void {
  one("#status").textContent = text;
}

export const site: Site = JSON.parse(one("#site").textContent);
