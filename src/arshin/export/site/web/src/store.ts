// The reader's work. Each answer has a key of its own, so two tabs never undo each other's.
import { announce } from "./page";

export type Verdict = {
  status: "untried" | "wrong" | "right";
  html: string;
  text: string;
  printed: string;
  metadata: object;
};
/** `verdict` is that of this very code. `check` is the notebook's line that checks it. */
export type Answer = { code: string; check: string; verdict?: Verdict };
export type Choices = { opened: string[]; right: boolean };

const PREFIX = "arshin:";
// Where the browser refuses to store, the work still lasts as long as the page.
const unsaved = new Map<string, string>();

export function load<T>(key: string): T | undefined {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage[PREFIX + key]);
  } catch {
    return undefined;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
    announce("Brauzer işinizi saxlamağa imkan vermir. Səhifəni bağlamazdan əvvəl dəftəri endirin.");
  }
}

/** Call `show` now, when another tab saves, and when the Back button brings the page back. */
export function watch(show: () => void): void {
  show();
  addEventListener("storage", show);
  addEventListener("pageshow", show);
}

export const answerKey = (lesson: string, name: string) => `answer:${lesson}:${name}`;
export const choicesKey = (lesson: string, question: string) => `quiz:${lesson}:${question}`;

/** Every stored answer of a lesson, by its exercise's name. */
export function answers(lesson: string): Map<string, Answer> {
  const start = answerKey(lesson, "");
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage).map((key) => key.slice(PREFIX.length)));
  } catch {} // storage is switched off
  const found = new Map<string, Answer>();
  for (const key of keys.filter((key) => key.startsWith(start))) {
    const answer = load<Answer>(key);
    if (answer) found.set(key.slice(start.length), answer);
  }
  return found;
}
