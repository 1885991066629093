// How far the reader has come on the home page's map, where to go on, and what is due.
import { type Entry, element, localTime, one } from "./page";
import { keyOf, load, type Place, save, stored, type Typed, verdictOf, watch } from "./store";

/** Every exercise counts, as in `arshin status`. Those done `here` need no notebook. */
export function standingOf(lesson: Entry) {
  const exercises = lesson.steps
    .filter(({ kind }) => kind !== "words")
    .map((step) => ({
      here: step.kind === "exercise",
      state: verdictOf(load<Typed>(keyOf(lesson.id, step)))?.status ?? "untried",
    }));
  const questions = lesson.cards.filter((id) => id.includes("/"));
  const choices = questions.map((id) => load<{ right: boolean }>(`quiz:${id.replace("/", ":")}`));
  const left = exercises.filter(({ state }) => state !== "right");
  return {
    lesson,
    exercises,
    solved: exercises.length - left.length,
    leftHere: left.filter(({ here }) => here).length,
    leftElsewhere: left.filter(({ here }) => !here).length,
    questions: questions.length,
    known: choices.filter((choice) => choice?.right).length,
    isBegun: exercises.some(({ state }) => state !== "untried") || choices.some(Boolean),
  };
}
type Standing = ReturnType<typeof standingOf>;

const sum = (standings: Standing[], count: (standing: Standing) => number) =>
  standings.reduce((total, standing) => total + count(standing), 0);

function showRow({ lesson, exercises, solved, known, questions, isBegun }: Standing): void {
  const dots = element("span", "", "dots");
  dots.append(
    ...exercises.map(({ state, here }) => element("i", "", here ? state : `${state} away`)),
  );
  const counts = [`${solved}/${exercises.length} tapşırıq`];
  if (questions) counts.push(`${known}/${questions} sual`);
  const progress = one(`[data-lesson="${lesson.id}"] .progress`);
  progress.replaceChildren(dots, isBegun ? counts.join(", ") : "");
}

/** The furthest lesson begun while it has work to do here, and otherwise the one after it. */
function showWayOn(path: Standing[]): void {
  const place = (standing: Standing) => load<Place>(`place:${standing.lesson.id}`);
  const furthest = path.findLastIndex(({ isBegun }) => isBegun);
  const isDone = furthest >= 0 && !path[furthest].leftHere;
  const unfinished = path.find(({ leftHere, leftElsewhere }) => leftHere + leftElsewhere);
  const next = path[Math.max(0, furthest + Number(isDone))] ?? unfinished ?? path[0];
  const link = one<HTMLAnchorElement>("#go-on");
  const [{ id, stem, title }, stop] = [next.lesson, place(next)];
  link.href = `${stem}.html${stop ? `#${stop.id}` : ""}`;
  link.textContent = `${furthest >= 0 || stop ? "Davam edin" : "Başlayın"}: ${id} · ${title}`;
}

function showTotal(standings: Standing[]): void {
  const begun = standings.filter(({ isBegun }) => isBegun);
  const [solved, total] = [
    sum(standings, (s) => s.solved),
    sum(standings, (s) => s.exercises.length),
  ];
  const away = sum(begun, (standing) => standing.leftElsewhere);
  const rest = away ? ` Başladığınız dərslərin ${away} tapşırığı dəftərdə həll olunur.` : "";
  one("#total").textContent = begun.length
    ? `Həll etdiyiniz tapşırıqlar: ${solved} / ${total}.${rest}`
    : "";
}

function showDue(course: Entry[]): void {
  const [cards, today] = [stored("card"), localTime().slice(0, 10)];
  const days = course.flatMap((lesson) => lesson.cards.flatMap((id) => cards.get(id)?.due ?? []));
  const due = days.filter((day) => day <= today).length;
  one("#due").hidden = !due;
  one("#due b").textContent = `Təkrar vaxtıdır: ${due} sual sizi gözləyir.`;
}

export function setUpHome(course: Entry[]): void {
  const shortOnly = one<HTMLInputElement>("#short-only");
  const show = () => {
    const standings = course.map(standingOf);
    shortOnly.checked = load("short-only") === true;
    standings.forEach(showRow);
    showWayOn(standings.filter(({ lesson }) => lesson.isShort || !shortOnly.checked));
    showTotal(standings);
    showDue(course);
  };
  shortOnly.onchange = () => {
    save("short-only", shortOnly.checked);
    show();
  };
  watch(show);
}
