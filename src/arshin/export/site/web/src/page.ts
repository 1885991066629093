// What the build wrote into the page, and small ways into the page itself.

/**
 * A cell of a lesson. The reader edits an `exercise`, a `cell` and their own `words`. A `quiet`
 * cell runs unseen, as far as it can, and an exercise that is `elsewhere` needs the notebook.
 * `check` is the code that follows `code` in the notebook, and that the page does not show.
 */
export type Step = {
  id: string;
  kind: "exercise" | "elsewhere" | "cell" | "quiet" | "words";
  code: string;
  name?: string;
  check?: string;
};
export type Lesson = { id: string; stem: string; download: string; steps: Step[] };
/** A lesson as every page knows it. `cards` are the ids of its questions and tasks. */
export type Entry = Omit<Lesson, "download"> & { title: string; isShort: boolean; cards: string[] };

type Site = {
  scripts: Record<"editor" | "search" | "worker" | "loader" | "emscripten", string>;
  python: Record<"interpreter" | "stdlib" | "review", string> & {
    packages: string[];
    megabytes: number;
  };
  search: string;
  course: string;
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

/** A paragraph in which only `code` between backticks is marked up. */
export function sentence(text: string, className = ""): HTMLElement {
  const paragraph = element("p", "", className);
  const parts = text.split(/`([^`]+)`/);
  paragraph.append(...parts.map((part, place) => (place % 2 ? element("code", part) : part)));
  return paragraph;
}

export function button(text: string, action: () => void, className = ""): HTMLElement {
  return Object.assign(element("button", text, className), { type: "button", onclick: action });
}

/** Say something under the page's top bar, until it is tapped. */
export function announce(text: string): void {
  one("#status").textContent = text;
}

export const site: Site = JSON.parse(one("#site").textContent);
export const NOT_WHOLE =
  "Səhifə tam yüklənmədi. İnternet bağlantısını yoxlayın və səhifəni yeniləyin.";

/** One of the site's own JSON files. It fails with a sentence for the reader. */
export async function fetched<T>(address: string): Promise<T> {
  try {
    return await (await fetch(address)).json();
  } catch {
    throw new Error(NOT_WHOLE);
  }
}

export const fullAddress = (address: string) => new URL(address, document.baseURI).href;

/** One of the scripts that wait until they are needed. */
export function script<T>(name: "editor" | "search"): Promise<T> {
  return import(fullAddress(site.scripts[name]));
}

/** Hand the reader a file. Some tools read in the local code page, so it holds only ASCII. */
export function offer(name: string, content: object, type: string): void {
  const ascii = JSON.stringify(content, null, 1).replace(
    /[\u0080-\uffff]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const href = URL.createObjectURL(new Blob([ascii], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** The reader's own date and time, with its offset from UTC. */
export function localTime(): string {
  const offset = -new Date().getTimezoneOffset();
  const shifted = new Date(Date.now() + offset * 60_000).toISOString().slice(0, 19);
  const hours = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${shifted}${offset < 0 ? "-" : "+"}${hours}`;
}
