// All of a reader's work as one file, and the merging of such a file or of a notebook.
import { migrate } from "./migrate";
import { type Entry, fetched, localTime, offer, site } from "./page";
import * as python from "./python";
import { type Choices, type Kinds, keyOf, load, save, stored, type Typed } from "./store";

type Work = Record<string, Kinds[keyof Kinds]>;
type Fields = Record<string, unknown>;
type Read = {
  lesson: string | null;
  answers: { name: string; code: string; check: string; state: string; slip: string }[];
  words: string[];
};

export const NOTEBOOK_KEY = "arshin_site";
const [FORMAT, VERSION] = ["arshin-work", 1];
const LARGEST_BYTES = 30e6;
const FOREIGN = "Bu, Arşının iş faylı və ya dərs dəftəri deyil, ya da fayl zədələnib.";
const LOADED = "Nəticə dəftərdən götürülüb.";

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: unknown) => typeof value === "string";
const isTime = (value: unknown) => isText(value) && !Number.isNaN(Date.parse(value));
const isVerdict = (value: unknown) =>
  isFields(value) && isText(value.text) && /^(untried|wrong|right)$/.test(String(value.status));
const isTyped = ({ code = "", ran = "", check = "", verdict }: Fields) =>
  [code, ran, check].every(isText) && (verdict === undefined || isVerdict(verdict));
const isChoices = ({ opened, right }: Fields) =>
  Array.isArray(opened) && opened.every(isText) && typeof right === "boolean";
const isCard = ({ streak, due, at }: Fields) =>
  Number.isInteger(streak) && Number(streak) >= 0 && isTime(due) && isTime(at);

const IS_SOUND: Record<keyof Kinds, (fields: Fields) => boolean> = {
  answer: isTyped,
  cell: isTyped,
  words: isTyped,
  spare: isTyped,
  quiz: isChoices,
  warm: isChoices,
  card: isCard,
  place: ({ id }) => isText(id),
};

/** Everything that is stored, or one lesson's part of it. */
export function workOf(lesson?: string): Work {
  const kinds = Object.keys(IS_SOUND) as (keyof Kinds)[];
  const start = (kind: string) => (lesson ? `${kind}:${lesson}:` : `${kind}:`);
  return Object.fromEntries(
    kinds.flatMap((kind) => [...stored(kind, lesson)].map(([k, work]) => [start(kind) + k, work])),
  );
}

/** Hand the reader all their work, and give the file's name. */
export function saveFile(): string {
  const name = `arshin-${localTime().slice(0, 10)}.json`;
  offer(name, { format: FORMAT, version: VERSION, work: workOf() }, "application/json");
  return name;
}

/** The work, once every piece of it is known to be sound. */
function checked(work: unknown): Work {
  const isSound = ([key, piece]: [string, unknown]) => {
    const kind = key.split(":")[0] as keyof Kinds;
    const isDated = isFields(piece) && (piece.at === undefined || isTime(piece.at));
    return isDated && Object.hasOwn(IS_SOUND, kind) && IS_SOUND[kind](piece);
  };
  if (!isFields(work) || !Object.entries(work).every(isSound)) throw new Error(FOREIGN);
  return work as Work;
}

/**
 * A notebook does not say when each answer was written. One that the site handed out carries the
 * work of that moment, and what differs from it is at least that new. Any other counts as old.
 */
async function workInNotebook(cells: unknown[], stamp: unknown): Promise<Work> {
  if (!cells.every((cell) => isFields(cell) && isFields(cell.metadata))) throw new Error(FOREIGN);
  const course = await fetched<Entry[]>(site.course);
  const read = await python.ask<Read>("read", { notebook: cells }).catch((error) => {
    throw error instanceof python.Stopped ? new Error(FOREIGN) : error;
  });
  const lesson = course.find(({ id }) => id === read.lesson);
  if (!lesson) throw new Error("Bu dəftər kursun dərslərindən deyil.");
  const work = isFields(stamp) ? checked(stamp.work) : {};
  const at = isFields(stamp) && isTime(stamp.at) ? String(stamp.at) : undefined;
  const add = (key: string, typed: Typed, handedOut?: string) => {
    const before: Typed = work[key] ?? { code: handedOut };
    const isAlike = before.code?.trim() === typed.code?.trim();
    const isJudgedAnew = typed.verdict && typed.verdict.status !== before.verdict?.status;
    if (!isAlike || isJudgedAnew) work[key] = { ...typed, at };
  };
  for (const { name, code, check, state, slip } of read.answers) {
    const step = lesson.steps.find((step) => step.name === name && step.kind !== "words");
    const key = `answer:${lesson.id}:${name}`;
    if (state === "right" || state === "wrong") {
      const heading = state === "right" ? "✓ Düzdür!" : "✗ Hələ düz deyil.";
      const verdict = { status: state, text: `${heading} ${slip || LOADED}`, slip } as const;
      add(key, { code, check, ran: code, verdict });
    } else if (step) add(key, { code, check }, step.code);
  }
  const places = lesson.steps.filter(({ kind }) => kind === "words");
  places.slice(0, read.words.length).forEach((step, place) => {
    add(keyOf(lesson.id, step), { code: read.words[place] }, step.code);
  });
  return work;
}

async function workInFile(file: File): Promise<Work> {
  if (file.size > LARGEST_BYTES) throw new Error("Fayl 30 MB-dan böyükdür.");
  const content: unknown = await new Response(file).json().catch(() => null);
  if (!isFields(content)) throw new Error(FOREIGN);
  const { format, version, work, cells, metadata, cards } = content;
  if (Array.isArray(cells) && isFields(metadata)) {
    return workInNotebook(cells, metadata[NOTEBOOK_KEY]);
  }
  if (format === FORMAT && version === VERSION) return checked(work);
  if (format === FORMAT) throw new Error("Fayl saytın daha yeni buraxılışındandır.");
  if (!isFields(cards)) throw new Error(FOREIGN); // else it is the notebook's tekrar.json
  return checked(Object.fromEntries(Object.entries(cards).map(([id, c]) => [`card:${id}`, c])));
}

const age = ({ at }: { at?: string }) => (at ? Date.parse(at) : 0);

/** Keep the version that lost. It is named by its code, so that no two devices keep it twice. */
function setAside(key: string, lost: Typed, kept: Typed): boolean {
  const code = lost.code?.trim();
  if (!code || code === kept.code?.trim()) return false;
  const add = (hash: number, letter: string) =>
    (hash * 257 + letter.charCodeAt(0)) % (2 ** 44 - 17);
  const spare = `spare:${key.split(":")[1]}:${[...code].reduce(add, 0)}`;
  if (load<Typed>(spare)?.code) return false;
  save(spare, lost);
  return true;
}

/** Merge a file into what is stored, and say how that went. A bad file changes nothing. */
export async function loadFile(file: File): Promise<string> {
  let [taken, spared] = [0, 0];
  for (const [key, theirs] of Object.entries(await workInFile(file))) {
    const ours = load<Work[string]>(key);
    if (ours && "opened" in ours) {
      // The first choice that was made here stays the first.
      const opened = [...new Set([...ours.opened, ...(theirs as Choices).opened])];
      save(key, { ...ours, opened });
      continue;
    }
    const isNewer = !ours || age(theirs) > age(ours);
    const [kept, lost] = isNewer ? [theirs, ours] : [ours, theirs];
    if (isNewer) save(key, theirs);
    if (isNewer && !key.startsWith("place:")) taken++;
    if (lost && !key.startsWith("spare:") && setAside(key, lost, kept)) spared++;
  }
  migrate();
  dispatchEvent(new Event("merged"));
  const told = taken ? `Fayldan ${taken} qeyd götürüldü.` : "Faylda buradakından yeni iş yoxdur.";
  const aside = "Eyni xananın o biri variantı dərsin sonunda, «Əvvəlki işiniz» hissəsindədir.";
  return spared ? `${told} ${aside}` : told;
}
