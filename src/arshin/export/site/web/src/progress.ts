// Quiz answers, and how far the reader has come on the home page's map.
import { all, element, one } from "./page";
import { answers, type Choices, choicesKey, load, save, watch } from "./store";

type Tasks = { exercises: string[]; questions: string[] };

export function setUpQuestion(box: HTMLElement, lesson: string): void {
  const key = choicesKey(lesson, box.dataset.question ?? "");
  const options = all<HTMLDetailsElement>("details", box);
  const stored = () => load<Choices>(key) ?? { opened: [], right: false };
  for (const option of options) {
    const id = option.dataset.option ?? "";
    watch(() => {
      option.open ||= stored().opened.includes(id);
    });
    option.ontoggle = () => {
      const { opened, right } = stored();
      if (!option.open || opened.includes(id)) return;
      save(key, { opened: [...opened, id], right: right || option.classList.contains("right") });
    };
  }
}

export function showProgress(): void {
  let [solved, total] = [0, 0];
  let next: HTMLElement | undefined;
  const rows = all("[data-lesson]");
  rows.forEach((row, place) => {
    const lesson = row.dataset.lesson ?? "";
    const { exercises, questions }: Tasks = JSON.parse(row.dataset.tasks ?? "");
    const written = answers(lesson);
    const states = exercises.map((name) => written.get(name)?.verdict?.status ?? "untried");
    const right = states.filter((state) => state === "right").length;
    const known = questions.filter((id) => load<Choices>(choicesKey(lesson, id))?.right).length;
    const dots = element("span", "", "dots");
    dots.append(...states.map((state) => element("i", "", state)));
    const practice = exercises.length ? `${right}/${exercises.length} tapşırıq, ` : "";
    one(".progress", row).replaceChildren(dots, `${practice}${known}/${questions.length} sual`);
    if (written.size || known) next = right < exercises.length ? row : (rows[place + 1] ?? row);
    solved += right;
    total += exercises.length;
  });
  if (!next) return;
  const link = one<HTMLAnchorElement>("#go-on");
  link.href = one<HTMLAnchorElement>("a", next).href;
  link.textContent = `Davam edin: ${next.dataset.lesson} · ${one("b", next).textContent}`;
  one("#total").textContent = `Həll etdiyiniz tapşırıqlar: ${solved} / ${total}`;
}
