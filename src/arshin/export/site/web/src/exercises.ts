// An editor for each exercise, its buttons, and the work that the reader left there.
import type { createEditor } from "./editor";
import { all, element, type Lesson, one } from "./page";
import * as python from "./python";
import { type Answer, answerKey, answers, load, save, type Verdict, watch } from "./store";

export async function setUpExercises(lesson: Lesson): Promise<void> {
  showEarlierWork(lesson);
  await wanted(all("[data-exercise]"));
  const { createEditor } = await import("./editor");
  for (const box of all("[data-exercise]")) setUp(box, lesson, createEditor);
}

/** The editor is larger than the lesson, so it waits until an exercise is near or Python is up. */
function wanted(boxes: HTMLElement[]): Promise<unknown> {
  return new Promise((resolve) => {
    const onSight = (seen: IntersectionObserverEntry[]) =>
      seen.some((entry) => entry.isIntersecting) && resolve(true);
    const observer = new IntersectionObserver(onSight, { rootMargin: "600px" });
    for (const box of boxes) observer.observe(box);
    python.start().then(resolve, () => {});
  });
}

/** Stored answers to exercises that the lesson no longer has. */
export function earlierWork(lesson: Lesson): Answer[] {
  const names = lesson.steps.map((step) => step.name);
  return [...answers(lesson.id)].filter(([name]) => !names.includes(name)).map(([, work]) => work);
}

function showEarlierWork(lesson: Lesson): void {
  const blocks = earlierWork(lesson).map(({ code }) => element("pre", code, "printed scrolls"));
  one("#earlier").append(...blocks);
  one("#earlier").hidden = !blocks.length;
}

/** The notebook down to this step, with the reader's answers in it. */
function stepsUpTo(lesson: Lesson, place: number): object[] {
  const written = answers(lesson.id);
  return lesson.steps.slice(0, place + 1).map((step) => {
    const answer = step.check ? written.get(step.name ?? "") : undefined;
    return {
      ...step,
      code: answer?.code ?? step.code,
      passed: answer?.verdict?.status === "right",
    };
  });
}

function waiting(text: string): HTMLElement {
  return element("p", python.isReady ? text : "Python yüklənir, bir az gözləyin…", "waiting");
}

function setUp(box: HTMLElement, lesson: Lesson, create: typeof createEditor): void {
  const name = box.dataset.exercise ?? "";
  const key = answerKey(lesson.id, name);
  const place = lesson.steps.findIndex((step) => step.name === name && step.check);
  const { code: stub = "", check: checkLine = "" } = lesson.steps[place];
  const [verdictBox, solution] = [one(".verdict", box), one(".solution", box)];
  const stored = () => load<Answer>(key);
  let shown: string | undefined;

  const editor = create(one(".editor", box), {
    label: `${name} funksiyasının kodu`,
    code: stored()?.code ?? stub,
    onRun: check,
    onEdit() {
      if (editor.code === (stored()?.code ?? stub)) return;
      save(key, { code: editor.code, check: checkLine });
      verdictBox.classList.add("outdated");
      delete box.dataset.status;
    },
  });

  function show(verdict: Verdict): void {
    shown = JSON.stringify(verdict);
    box.dataset.status = verdict.status;
    verdictBox.classList.remove("outdated");
    verdictBox.innerHTML = verdict.html;
    if (verdict.printed) verdictBox.prepend(element("pre", verdict.printed, "printed scrolls"));
  }

  async function check(): Promise<void> {
    const code = editor.code;
    const steps = stepsUpTo(lesson, place);
    verdictBox.classList.remove("outdated");
    verdictBox.replaceChildren(waiting("Yoxlanılır…"));
    try {
      const verdict = await python.ask<Verdict>("check", { lesson: lesson.id, steps });
      show(verdict);
      if (editor.code === code) save(key, { code, check: checkLine, verdict });
      else verdictBox.classList.add("outdated");
    } catch (error) {
      verdictBox.replaceChildren(element("p", (error as Error).message, "failure"));
    }
  }

  async function showSolution(): Promise<void> {
    solution.replaceChildren(waiting("Həll açılır…"));
    try {
      const asked = python.ask<{ html: string }>("solution", { lesson: lesson.id, name });
      solution.innerHTML = (await asked).html;
    } catch (error) {
      solution.replaceChildren(element("p", (error as Error).message, "failure"));
    }
  }

  for (const button of all<HTMLButtonElement>("button", box)) button.disabled = false;
  one("[data-check]", box).onclick = check;
  one("[data-reset]", box).onclick = () => {
    if (editor.code !== stub && confirm("Bu tapşırıqda yazdığınız kod silinsin?"))
      editor.code = stub;
  };
  toggles(one("[data-hint]", box), one(".hint", box));
  toggles(one("[data-solution]", box), solution, showSolution);
  watch(() => {
    const { code, verdict } = stored() ?? { code: stub };
    if (code !== editor.code) {
      editor.code = code;
      verdictBox.classList.add("outdated");
    }
    if (verdict && JSON.stringify(verdict) !== shown) show(verdict);
  });
}

function toggles(button: HTMLElement, panel: HTMLElement, onOpen?: () => void): void {
  button.onclick = () => {
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    if (!panel.hidden) onOpen?.();
  };
}
