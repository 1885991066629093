// The boxes that a reader types in: exercises, the lesson's own cells, and their own words.
import type { createEditor, Editor } from "./editor";
import { noteWork } from "./keeping";
import { card, lines, shown } from "./outputs";
import { all, announce, element, NOT_WHOLE, one, type Step, script, sentence } from "./page";
import * as python from "./python";
import type { Result, Sheet } from "./sheet";
import { now, verdictOf, watch } from "./store";

const WAS_STOPPED = "Bu xananın kodu bitmək bilmədi; aşağıdakı xanalar dərsin öz kodu ilə işləyir.";
const bare = (nodes: Node[]) => nodes.map((node) => node.textContent?.replace(/\s/g, "")).join("");

/** Code that can be edited, run and put back. The editor arrives only when it is wanted. */
abstract class Box {
  private editor?: Editor;
  private opening?: Promise<void>;
  protected isWaiting = false;
  protected readonly outputs: HTMLElement;
  protected readonly message: HTMLElement;

  constructor(
    protected readonly root: HTMLElement,
    protected readonly step: Step,
    protected readonly sheet: Sheet,
  ) {
    [this.outputs, this.message] = [one(".outputs", root), one(".message", root)];
    sheet.views.set(step, this);
    for (const button of all<HTMLButtonElement>("button", root)) button.disabled = false;
    one("[data-run]", root).onclick = () => this.run();
    one("[data-reset]", root).onclick = () => this.reset();
    one(".editor", root).onclick = () => getSelection()?.isCollapsed && this.open(true);
  }

  protected get code(): string {
    return this.sheet.typed(this.step).code ?? this.step.code;
  }

  /** Show what is stored. */
  refresh(): void {
    if (this.editor && this.editor.code !== this.code) this.editor.code = this.code;
    if (this.code !== this.step.code) void this.open();
    this.root.classList.toggle("changed", this.code !== this.step.code);
  }

  async open(focus = false): Promise<void> {
    if (this.editor) return;
    this.opening ??= script<{ createEditor: typeof createEditor }>("editor").then((module) => {
      this.editor = module.createEditor(one(".editor", this.root), {
        label: this.root.getAttribute("aria-label") ?? "",
        code: this.code,
        onRun: () => this.run(),
        onEdit: (code) => this.edit(code),
      });
      this.root.classList.add("open");
      if (focus) this.editor.focus();
    });
    await this.opening.catch(() => announce(NOT_WHOLE));
  }

  protected edit(code: string): void {
    if (code === this.code) return;
    this.sheet.keep(this.step, { code, check: this.step.check, at: now() });
    this.refresh();
  }

  protected run(): void {
    this.isWaiting = true;
    this.message.replaceChildren(python.waiting("İcra olunur…"));
    void this.sheet.run(this.step);
  }

  protected abstract reset(): void;
  abstract show(result: Result): void;

  fail(error: unknown): void {
    if (this.isWaiting) this.message.replaceChildren(python.failure(error, () => this.run()));
    this.isWaiting = false;
  }
}

export class CellBox extends Box {
  private readonly original = [...this.outputs.childNodes];

  constructor(root: HTMLElement, step: Step, sheet: Sheet) {
    super(root, step, sheet);
    one("[data-edit]", root).onclick = () => this.open(true);
  }

  refresh(): void {
    super.refresh();
    const { ran = this.step.code, stopped } = this.sheet.typed(this.step);
    this.root.classList.toggle("outdated", ran !== this.code);
    if (stopped && !this.message.hasChildNodes()) {
      this.message.append(element("p", WAS_STOPPED, "card wrong"));
      this.outputs.replaceChildren();
    }
  }

  /** The lesson's own code is not stored, so that an update can mend it. */
  protected run(): void {
    const own = this.code === this.step.code ? undefined : this.code;
    this.sheet.keep(this.step, { code: own, ran: own, stopped: false });
    this.refresh();
    super.run();
  }

  protected reset(): void {
    this.edit(this.step.code);
    this.run();
  }

  show({ outputs, error }: Result): void {
    const fresh = outputs.map(shown);
    const isSame = bare(fresh) === bare(this.original);
    this.outputs.replaceChildren(...(isSame ? this.original : fresh));
    const done = this.isWaiting ? [element("p", "✓ İcra olundu.", "done")] : [];
    this.message.replaceChildren(...(error ? [sentence(error, "card wrong")] : done));
    if (this.isWaiting && this.code !== this.step.code) noteWork(this.root);
    this.isWaiting = false;
  }
}

export class ExerciseBox extends Box {
  constructor(root: HTMLElement, step: Step, sheet: Sheet) {
    super(root, step, sheet);
    toggles(one("[data-hint]", root), one(".hint", root));
    toggles(one("[data-solution]", root), one(".solution", root), () => this.showSolution());
    // The editor is larger than the lesson, so it waits until an exercise is near or Python is up.
    const onSight = (seen: IntersectionObserverEntry[]) =>
      seen.some((entry) => entry.isIntersecting) && this.open();
    new IntersectionObserver(onSight, { rootMargin: "600px" }).observe(root);
  }

  refresh(): void {
    super.refresh();
    const verdict = verdictOf(this.sheet.typed(this.step));
    this.root.dataset.status = verdict?.status ?? "";
    this.outputs.hidden = !verdict;
    if (!verdict) this.isWaiting &&= this.code === this.sheet.typed(this.step).ran;
    if (!this.isWaiting) showVerdict(this.message, verdict && card(verdict));
  }

  protected run(): void {
    const [code, verdict] = [this.code, verdictOf(this.sheet.typed(this.step))];
    const { check } = this.step;
    this.sheet.keep(this.step, { code, check, ran: code, verdict, stopped: false, at: now() });
    super.run();
  }

  protected reset(): void {
    if (this.code === this.step.code || !confirm("Bu tapşırıqda yazdığınız kod silinsin?")) return;
    this.edit(this.step.code);
    void this.sheet.run(this.step);
  }

  show({ outputs }: Result): void {
    this.outputs.replaceChildren(...outputs.map(shown));
    if (this.isWaiting) noteWork(this.root);
    this.isWaiting = false;
    this.refresh();
  }

  private async showSolution(): Promise<void> {
    const panel = one(".solution", this.root);
    panel.replaceChildren(python.waiting("Həll açılır…"));
    try {
      const asked = { lesson: this.sheet.lesson, name: this.step.name };
      const { code, why } = await python.ask<{ code: string; why: string }>("solution", asked);
      panel.replaceChildren(element("b", "Həll"), lines(code, "code"), sentence(why));
    } catch (error) {
      panel.replaceChildren(python.failure(error, () => this.showSolution()));
    }
  }
}

/** An unchanged verdict stays in place, or a screen reader would read it after every run. */
function showVerdict(message: HTMLElement, verdict?: HTMLElement): void {
  if (!verdict) message.replaceChildren();
  else if (!verdict.isEqualNode(message.firstChild)) message.replaceChildren(verdict);
}

function toggles(button: HTMLElement, panel: HTMLElement, onOpen?: () => void): void {
  button.onclick = () => {
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    if (!panel.hidden) onOpen?.();
  };
}

/** An exercise that is done in the notebook shows the answer of one that was loaded. */
export function setUpElsewhere(root: HTMLElement, step: Step, sheet: Sheet): void {
  watch(() => {
    const typed = sheet.typed(step);
    const verdict = verdictOf(typed);
    const own = typed.code ? [element("b", "Sizin cavabınız"), lines(typed.code, "code")] : [];
    one(".own", root).replaceChildren(...own, ...(verdict ? [card(verdict)] : []));
    root.dataset.status = verdict?.status ?? "";
  });
}

/** The heading stays above the box, and the rest of the cell is the reader's to complete. */
function splitHeading(markdown: string): [string, string] {
  const heading = markdown.match(/^#.*\n\n?/)?.[0] ?? "";
  return [heading, markdown.slice(heading.length)];
}

export function setUpWords(root: HTMLElement, step: Step, sheet: Sheet): void {
  const field = one<HTMLTextAreaElement>("textarea", root);
  const [heading] = splitHeading(step.code);
  const blank = step.code.replace(/ ?<span class="notebook-only">.*?<\/span>|\*\*/gs, "");
  root.classList.add("typing");
  const fit = () => {
    field.style.height = `${Math.max(field.scrollHeight + 2, field.offsetHeight)}px`;
  };
  watch(() => {
    const [, text] = splitHeading(sheet.typed(step).code ?? blank);
    if (document.activeElement !== field) field.value = text;
    fit();
  });
  field.oninput = () => {
    sheet.keep(step, { code: heading + field.value, at: now() });
    fit();
  };
  field.onchange = () => noteWork(root);
}
