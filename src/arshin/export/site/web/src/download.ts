// The lesson as a notebook that runs alone, with the reader's work in it.
import { announce, fetched, type Lesson, offer } from "./page";
import { keyOf, load, now, stored, type Typed, type Verdict, verdictOf } from "./store";
import { NOTEBOOK_KEY, workOf } from "./work";

type Cell = { id: string; cell_type: string; metadata: object; source: string; outputs?: object[] };
type Notebook = { cells: Cell[]; metadata: Record<string, unknown> };

/** What the reader typed that has no box in today's lesson, and what a merge has set aside. */
export function earlierWork(lesson: Lesson): [string, Typed][] {
  const editable = lesson.steps.filter(({ kind }) => kind !== "quiet");
  const current = editable.map((step) => keyOf(lesson.id, step));
  return (["answer", "cell", "words", "spare"] as const)
    .flatMap((kind) =>
      [...stored(kind, lesson.id)].map(([name, typed]): [string, Typed] => [
        `${kind}:${lesson.id}:${name}`,
        typed,
      ]),
    )
    .filter(([key, typed]) => typed.code && !current.includes(key));
}

function asOutput(lesson: string, exercise: string, { status, text, slip }: Verdict): object {
  const metadata = { arshin_verdict: { lesson, exercise, status, slip: slip ?? null } };
  return { output_type: "display_data", data: { "text/plain": text }, metadata };
}

function fill(notebook: Notebook, lesson: Lesson): void {
  for (const step of lesson.steps.filter(({ kind }) => kind !== "quiet")) {
    const cell = notebook.cells.find(({ id }) => id === step.id);
    const typed = load<Typed>(keyOf(lesson.id, step));
    if (!cell || typed?.code === undefined) continue;
    cell.source = [typed.code.trimEnd(), step.check].filter(Boolean).join("\n\n\n");
    const verdict = verdictOf(typed);
    if (verdict) cell.outputs = [asOutput(lesson.id, step.name ?? "", verdict)];
  }
  earlierWork(lesson).forEach(([, { code = "" }], place) => {
    const source = `**Əvvəlki işiniz**\n\n${code.replace(/^/gm, "    ")}`;
    notebook.cells.push({ id: `earlier-${place}`, cell_type: "markdown", metadata: {}, source });
  });
  notebook.metadata[NOTEBOOK_KEY] = { at: now(), work: workOf(lesson.id) };
}

export async function download(lesson: Lesson): Promise<void> {
  try {
    const notebook = await fetched<Notebook>(lesson.download);
    fill(notebook, lesson);
    offer(`${lesson.stem}.ipynb`, notebook, "application/x-ipynb+json");
  } catch (error) {
    announce((error as Error).message);
  }
}
