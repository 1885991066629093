// The reader's work. Each piece has a key of its own, so two tabs never undo each other's.
import { announce, type Step } from "./page";

export type Verdict = { status: "untried" | "wrong" | "right"; text: string; slip?: string | null };
/**
 * What was typed into a box. `ran` is the code that was last run, to which `verdict` belongs, and
 * `stopped` says that it never ended. Without `code`, the box holds the lesson's own.
 */
export type Typed = {
  code?: string;
  check?: string;
  ran?: string;
  verdict?: Verdict;
  stopped?: boolean;
  at?: string;
};
/** The options that were opened, and whether the first of them was right. */
export type Choices = { opened: string[]; right: boolean; at?: string };
/** A card of the review, as review/schedule.py writes it. */
export type Card = { streak: number; due: string; at: string };
export type Place = { id: string; at: string };

/** The kinds of work, with which their keys begin. A `spare` is a version that a merge set aside. */
export type Kinds = {
  answer: Typed;
  cell: Typed;
  words: Typed;
  spare: Typed;
  quiz: Choices;
  warm: Choices;
  card: Card;
  place: Place;
};

const PREFIX = "arshin:";
// Where the browser refuses to store, the work still lasts as long as the page.
const unsaved = new Map<string, string>();

export function load<T>(key: string): T | undefined {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage[PREFIX + key]) ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    if (!unsaved.size) announce(`Brauzer işinizi saxlamır. Çıxmazdan əvvəl «İşim»dən fayla yazın.`);
    unsaved.set(key, JSON.stringify(value));
  }
}

export const now = () => new Date().toISOString();

/** Call `show` now, when another tab saves, when a file is loaded and after the Back button. */
export function watch(show: () => void): void {
  show();
  for (const event of ["storage", "pageshow", "merged"]) addEventListener(event, show);
}

/** All work of a kind, or of a kind in one lesson, by the rest of its key. */
export function stored<K extends keyof Kinds>(kind: K, lesson?: string): Map<string, Kinds[K]> {
  const start = lesson ? `${kind}:${lesson}:` : `${kind}:`;
  const keys = [...unsaved.keys()];
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.push(...ours.map((key) => key.slice(PREFIX.length)));
  } catch {} // storage is switched off
  const found = new Map<string, Kinds[K]>();
  for (const key of keys.filter((key) => key.startsWith(start)).sort()) {
    const work = load<Kinds[K]>(key);
    if (work) found.set(key.slice(start.length), work);
  }
  return found;
}

/** Where a step's work is kept. An answer goes by its exercise's name, which updates keep. */
export function keyOf(lesson: string, { kind, id, name }: Step): string {
  if (kind === "cell" || kind === "quiet") return `cell:${lesson}:${id}`;
  return `${kind === "words" ? kind : "answer"}:${lesson}:${name}`;
}

/** The verdict on the code that stands in the box now. */
export function verdictOf(typed: Typed | undefined): Verdict | undefined {
  return typed?.ran === typed?.code ? typed?.verdict : undefined;
}
