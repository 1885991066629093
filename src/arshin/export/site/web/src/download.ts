// The lesson as a notebook that runs alone, with the reader's answers and their verdicts in it.
import { earlierWork } from "./exercises";
import { announce, type Lesson } from "./page";
import { answers, type Verdict } from "./store";

type Cell = { id: string; cell_type: string; metadata: object; source: string; outputs?: object[] };

function asOutput({ html, text, metadata }: Verdict): object {
  return { output_type: "display_data", data: { "text/html": html, "text/plain": text }, metadata };
}

export async function download(lesson: Lesson): Promise<void> {
  let notebook: { cells: Cell[] };
  try {
    notebook = await (await fetch(lesson.download)).json();
  } catch {
    return announce("Dəftər endirilmədi. İnternetə qoşulun və səhifəni yeniləyin.");
  }
  const written = answers(lesson.id);
  for (const cell of notebook.cells) {
    const answer = written.get(cell.id.replace("exercise-", ""));
    if (!answer) continue;
    cell.source = `${answer.code.trimEnd()}\n\n\n${answer.check}`;
    cell.outputs = answer.verdict ? [asOutput(answer.verdict)] : [];
  }
  earlierWork(lesson).forEach(({ code }, place) => {
    const source = `**Əvvəlki işiniz**\n\n${code.replace(/^/gm, "    ")}`;
    notebook.cells.push({ id: `earlier-${place}`, cell_type: "markdown", metadata: {}, source });
  });
  // Some tools read a notebook in the local code page, so the file holds nothing but ASCII.
  const ascii = JSON.stringify(notebook, null, 1).replace(
    /[\u0080-\uffff]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const href = URL.createObjectURL(new Blob([ascii], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: `${lesson.stem}.ipynb` }).click();
}
