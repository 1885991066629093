// A lesson's page: its boxes, its questions, the reader's place in it and their earlier work.
import { CellBox, ExerciseBox, setUpElsewhere, setUpWords } from "./boxes";
import { download, earlierWork } from "./download";
import { setUpExplorer } from "./explorers";
import { noteWork } from "./keeping";
import { card, lines } from "./outputs";
import { all, button, element, type Lesson, one } from "./page";
import * as python from "./python";
import { Sheet } from "./sheet";
import { type Choices, load, now, type Place, save, verdictOf, watch } from "./store";

const RESTING_MS = 400;

/** Resolves when Python has started, or has failed to. */
export async function setUpLesson(lesson: Lesson): Promise<void> {
  const sheet = new Sheet(lesson.id, lesson.steps);
  const boxes: (CellBox | ExerciseBox)[] = [];
  for (const step of lesson.steps.filter(({ kind }) => kind !== "quiet")) {
    const root = one(`#xana-${CSS.escape(step.id)}`);
    if (step.kind === "words") setUpWords(root, step, sheet);
    else if (step.kind === "elsewhere") setUpElsewhere(root, step, sheet);
    else boxes.push(new (step.kind === "cell" ? CellBox : ExerciseBox)(root, step, sheet));
  }
  watch(() => {
    for (const box of boxes) box.refresh();
    showEarlierWork(lesson);
  });
  all(".explorer").forEach(setUpExplorer);
  all("[data-question]").forEach(setUpQuestion);
  for (const each of all("[data-download]")) each.onclick = () => download(lesson);
  followPlace(lesson.id);
  if (!boxes.length) return; // a project is only read here
  addEventListener("merged", () => sheet.run());
  if (sheet.isChanged) void sheet.run();
  await python.start().then(
    () => Promise.all(boxes.map((box) => box instanceof ExerciseBox && box.open())),
    () => {}, // a box says so when it is used
  );
}

function showEarlierWork(lesson: Lesson): void {
  const blocks = earlierWork(lesson).map(([key, typed]) => {
    const [block, verdict] = [element("div", "", "exercise"), verdictOf(typed)];
    const remove = () => {
      if (!confirm("Bu kod silinsin?")) return;
      save(key, { at: now() });
      showEarlierWork(lesson);
    };
    block.append(lines(typed.code ?? "", "code"), ...(verdict ? [card(verdict)] : []));
    block.append(button("Sil", remove, "link"));
    return block;
  });
  one("#earlier > div").replaceChildren(...blocks);
  one("#earlier").hidden = !blocks.length;
}

/** Every option can be opened and read, but only the first choice counts. */
function setUpQuestion(box: HTMLElement): void {
  const key = box.dataset.question ?? "";
  const options = all<HTMLDetailsElement>("details", box);
  const tell = (right: boolean) => {
    one(".first", box).textContent = `İlk cavabınız ${right ? "düz idi" : "düz deyildi"}.`;
  };
  watch(() => {
    const choices = load<Choices>(key);
    if (!choices) return;
    tell(choices.right);
    for (const option of options) {
      const isRightChoice = choices.right && option.matches(".right"); // even if it is reworded
      option.open ||= isRightChoice || choices.opened.includes(option.dataset.option ?? "");
    }
  });
  for (const option of options) {
    option.ontoggle = () => {
      const id = option.dataset.option ?? "";
      const { opened, right } = load<Choices>(key) ?? {
        opened: [],
        right: option.matches(".right"),
      };
      if (!option.open || opened.includes(id)) return;
      save(key, { opened: [...opened, id], right, at: now() });
      tell(right);
      noteWork();
    };
  }
}

/** Offer the place where the reader stopped, and note each one at which they rest. */
function followPlace(lesson: string): void {
  const before = load<Place>(`place:${lesson}`);
  for (const link of all<HTMLAnchorElement>(".resume")) {
    link.hidden = !(before && document.getElementById(before.id));
    link.hash = before?.id ?? "";
  }
  const parts = all("main > [id]:not([hidden])");
  const sections = all<HTMLAnchorElement>("#contents ol a");
  const isAbove = (part: Element | null) => (part?.getBoundingClientRect().top ?? 0) < 120;
  const note = () => {
    const current = sections.findLast((link) =>
      isAbove(document.getElementById(link.getAttribute("href")?.slice(1) ?? "")),
    );
    for (const link of sections) link.classList.toggle("current", link === current);
    const part = parts.findLast(isAbove);
    if (part && scrollY > innerHeight) save(`place:${lesson}`, { id: part.id, at: now() });
  };
  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(note, RESTING_MS);
  });
}
