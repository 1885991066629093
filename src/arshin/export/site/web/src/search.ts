// Search through the lessons and the glossary. It is loaded when first opened.
import MiniSearch from "minisearch";
import { all, element, fetched, one, site } from "./page";

type Passage = { page: string; title: string; address: string; text: string; term?: boolean };

const MOST_SHOWN = 15;

/** Many keyboards lack our letters, so `emsal` finds `əmsal`. Every letter keeps its place. */
function fold(text: string): string {
  const lower = text.replace(/İ/g, "i").toLowerCase();
  return lower.replace(/[əıöüğşç]/g, (letter) => "eiougsc"["əıöüğşç".indexOf(letter)]);
}

function result({ page, title, address, text }: Passage, word: string): HTMLElement {
  const from = text.lastIndexOf(" ", Math.max(0, fold(text).indexOf(word) - 50)) + 1;
  const excerpt = text.length < 200 ? text : `…${text.slice(from, from + 160)}…`;
  const link = Object.assign(document.createElement("a"), { href: address });
  link.append(element("small", page), element("b", title), element("span", excerpt));
  const item = element("li", "");
  item.append(link);
  return item;
}

export async function setUpSearch(dialog: HTMLDialogElement): Promise<void> {
  const passages = await fetched<Passage[]>(site.search);
  const index = new MiniSearch({ fields: ["title", "text"], processTerm: fold });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  const [input, list] = [one<HTMLInputElement>("input", dialog), one("ol", dialog)];
  const show = () => {
    const found = index.search(input.value, {
      prefix: true,
      fuzzy: 0.15,
      combineWith: "AND",
      boost: { title: 4 },
      boostDocument: (id) => (passages[id].term ? 3 : 1),
    });
    const best = found.slice(0, MOST_SHOWN);
    list.replaceChildren(...best.map(({ id, terms }) => result(passages[id], terms[0])));
    one("p", dialog).textContent = input.value.trim() && !found.length ? "Heç nə tapılmadı." : "";
  };
  input.oninput = show;
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("a")?.click();
  };
  dialog.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...all("a", list)];
    stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
  };
  list.onclick = () => dialog.close();
  show();
}
