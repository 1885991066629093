// Shows what the reader's code made. That code may come from a file, so its markup is rebuilt.
import { element, sentence } from "./page";
import type { Verdict } from "./store";

export type Output = { text: string; html?: string };

const PLAIN_TAGS = "b, br, code, div, i, p, small, span, table, tbody, td, th, thead, tr";

function rebuilt(node: Node): Node {
  if (!(node instanceof Element && node.matches(PLAIN_TAGS))) {
    return new Text(node.textContent ?? "");
  }
  const copy = element(node.localName, "");
  if (node instanceof HTMLElement) {
    const { textAlign, whiteSpace, borderLeft, padding } = node.style;
    Object.assign(copy.style, { textAlign, whiteSpace, borderLeft, padding });
  }
  copy.append(...[...node.childNodes].map(rebuilt));
  return copy;
}

/** Text in columns, whose long lines wrap under themselves. */
export function lines(text: string, className = "output"): HTMLElement {
  const block = element("pre", "", className);
  for (const line of text.trimEnd().split("\n")) {
    const indent = String(line.length - line.trimStart().length);
    block.appendChild(element("span", `${line}\n`, "line")).style.setProperty("--indent", indent);
  }
  return block;
}

export function shown({ text, html }: Output): HTMLElement {
  if (!html) return lines(text);
  const box = element("div", "", "output scrolls");
  const { body } = new DOMParser().parseFromString(html, "text/html");
  box.append(...[...body.childNodes].map(rebuilt));
  return box;
}

/** A verdict, with its first sentence in bold. */
export function card({ status, text }: Verdict): HTMLElement {
  const heading = text.match(/^.*?[.!]/)?.[0] ?? "";
  const paragraph = sentence(text.slice(heading.length), `card ${status}`);
  paragraph.prepend(element("b", heading));
  return paragraph;
}
