// Brings work that version 2 stored into today's form.
import questions from "./questions-v2.json";
import { load, save, stored, type Verdict } from "./store";

type OldVerdict = Verdict & { metadata?: { arshin_verdict?: { slip?: string } } };

export function migrate(): void {
  // A verdict was dropped at the first edit, so one that is there belongs to the code beside it.
  for (const [name, typed] of stored("answer")) {
    if (!typed.verdict || typed.ran !== undefined) continue;
    const { status, text, metadata }: OldVerdict = typed.verdict;
    const verdict = { status, text, slip: metadata?.arshin_verdict?.slip };
    save(`answer:${name}`, { ...typed, ran: typed.code, verdict });
  }
  // A question went by a digest of its words, and any opened option counted. The table gives its
  // id of today, and the digest of the option that was right.
  const table: Record<string, string[]> = questions;
  for (const [old, { opened }] of stored("quiz")) {
    const [id, right] = table[old] ?? [];
    if (id && !load(`quiz:${id}`)) save(`quiz:${id}`, { opened, right: opened[0] === right });
  }
}
