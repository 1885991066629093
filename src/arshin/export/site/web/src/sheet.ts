// Runs the lesson as Run All does: from the top, with the code that the reader last ran.
// So no output depends on the order in which the boxes were tried, and the last run wins.
import type { Output } from "./outputs";
import type { Step } from "./page";
import * as python from "./python";
import { keyOf, load, save, type Typed, type Verdict } from "./store";

export type Result = { outputs: Output[]; error: string; stopped: boolean; verdict?: Verdict };
/** A step's place on the page. `show` gets its result; `fail`, why there is none. */
export type View = { show(result: Result): void; fail(error: unknown): void };
type Request = { id: string; code: string; name?: string; quiet?: boolean; original?: string };

export class Sheet {
  readonly views = new Map<Step, View>();
  private readonly steps: Step[];
  /** The lesson's own cells that never ended, as they may with a slow function of the reader's. */
  private readonly stuck = new Set<Step>();
  private latest = 0;

  constructor(
    readonly lesson: string,
    steps: Step[],
  ) {
    this.steps = steps.filter(({ kind }) => kind !== "elsewhere" && kind !== "words");
  }

  typed(step: Step): Typed {
    return load<Typed>(keyOf(this.lesson, step)) ?? {};
  }

  keep(step: Step, change: Typed): void {
    save(keyOf(this.lesson, step), { ...this.typed(step), ...change });
  }

  /** Whether the reader has run any code here that changes what the lesson shows. */
  get isChanged(): boolean {
    return this.steps.some((step) => this.ownCode(step) !== undefined);
  }

  /** The reader's code for a step. An answer counts only while it stands as it was checked. */
  private ownCode(step: Step): string | undefined {
    const { code, ran, stopped } = this.typed(step);
    const counts = step.kind === "cell" || (step.kind === "exercise" && code === ran);
    return counts && !stopped ? ran : undefined;
  }

  private request(step: Step): Request {
    const [{ id, kind, name }, own] = [step, this.ownCode(step)];
    if (own === undefined) {
      return { id, code: step.code, quiet: kind !== "cell" || this.typed(step).stopped };
    }
    return kind === "exercise" ? { id, code: own, name } : { id, code: own, original: step.code };
  }

  /** Run everything anew, now that the code of `changed` is another. */
  async run(changed?: Step): Promise<void> {
    for (const step of changed ? this.steps.slice(this.steps.indexOf(changed)) : []) {
      this.stuck.delete(step);
    }
    const turn = ++this.latest;
    try {
      await python.ask("begin", { lesson: this.lesson });
      for (const step of this.steps.filter((step) => !this.stuck.has(step))) {
        if (turn !== this.latest) return;
        // What a runaway left half done must not reach the cells below it.
        if ((await this.runStep(step)).stopped) return void this.run();
      }
    } catch (error) {
      if (turn === this.latest) for (const view of this.views.values()) view.fail(error);
    }
  }

  private async runStep(step: Step): Promise<Result> {
    const [request, own] = [this.request(step), this.ownCode(step)];
    const result = await python
      .ask<Result>("run", { lesson: this.lesson, step: request })
      .catch((error) => {
        if (!(error instanceof python.Stopped)) throw error;
        const verdict: Verdict = { status: "wrong", text: `✗ Hələ düz deyil. ${error.message}` };
        return { outputs: [], error: error.message, stopped: true, verdict };
      });
    if (this.ownCode(step) !== own) return result; // the reader has run other code meanwhile
    if (request.name) this.keep(step, { verdict: result.verdict, stopped: result.stopped });
    else if (result.stopped && own !== undefined) this.keep(step, { stopped: true });
    else if (result.stopped) this.stuck.add(step);
    if (!request.quiet) this.views.get(step)?.show(result);
    return result;
  }
}
