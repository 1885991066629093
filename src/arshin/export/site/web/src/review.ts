// A round of review. Python deals and marks the cards; the page keeps their history.
import { standingOf } from "./home";
import { noteWork } from "./keeping";
import { all, button, type Entry, element, localTime, one } from "./page";
import * as python from "./python";
import { type Card, save, stored } from "./store";

type Option = { text: string; html: string };
type Dealt = { id: string; seed: number; lesson: string; html: string; options: Option[] };
type Marked = { right: boolean | null; html: string; entry: Card | null };

const history = () => Object.fromEntries(stored("card"));
const markup = (tag: string, innerHTML: string, className = "") =>
  Object.assign(element(tag, "", className), { innerHTML });

class Round {
  private readonly box = one("#review");
  private cards: Dealt[] = [];
  private answers: boolean[] = [];

  constructor(private readonly course: Entry[]) {}

  /** A lesson whose cards have been met counts as begun, as after loading a notebook's history. */
  async begin(): Promise<void> {
    const met = stored("card");
    const isBegun = (lesson: Entry) =>
      standingOf(lesson).isBegun || lesson.cards.some((id) => met.has(id));
    const begun = this.course.filter((lesson) => lesson.cards.length && isBegun(lesson));
    one("#nothing-begun").hidden = begun.length > 0;
    if (!begun.length) return;
    this.box.replaceChildren(python.waiting("Suallar seçilir…"));
    const seed = Math.floor(Math.random() * 2 ** 31);
    const asked = {
      history: history(),
      lessons: begun.map(({ id }) => id),
      now: localTime(),
      seed,
    };
    try {
      [this.cards, this.answers] = [await python.ask<Dealt[]>("deal", asked), []];
      this.ask(this.cards[0]);
    } catch (error) {
      this.box.replaceChildren(python.failure(error, () => this.begin()));
    }
  }

  private async goOn(): Promise<void> {
    const card = this.cards[this.answers.length];
    if (card) this.ask(card);
    else {
      const closing = await python.ask<string>("closing", { answers: this.answers });
      this.box.replaceChildren(
        markup("div", closing),
        button("Daha 10 dəqiqə", () => this.begin(), "primary"),
      );
    }
    this.box.focus({ preventScroll: true });
    this.box.scrollIntoView();
  }

  private ask(card: Dealt): void {
    const place = element(
      "p",
      `Sual ${this.answers.length + 1} / ${this.cards.length} · `,
      "place",
    );
    const lesson = this.course.find(({ id }) => id === card.lesson);
    const link = element("a", `${lesson?.id} · ${lesson?.title}`);
    place.append(Object.assign(link, { href: `${lesson?.stem}.html` }));
    const [form, told] = [document.createElement("form"), element("div", "", "message")];
    told.setAttribute("aria-live", "polite");
    const field = Object.assign(document.createElement("input"), {
      placeholder: "Cavabınız",
      ariaLabel: "Cavabınız",
      required: true,
      autocomplete: "off",
    });
    const options = card.options.map(({ text, html }) =>
      Object.assign(markup("button", html, "option"), { value: text }),
    );
    form.append(...(options.length ? options : [field, element("button", "Yoxla", "primary")]));
    form.onsubmit = (event) => {
      event.preventDefault();
      const chosen = options.find((option) => option === event.submitter);
      void this.mark(card, chosen?.value ?? field.value, form, told, chosen);
    };
    this.box.replaceChildren(place, markup("div", card.html), form, told);
  }

  private async mark(
    card: Dealt,
    given: string,
    form: HTMLElement,
    told: HTMLElement,
    chosen?: HTMLElement,
  ): Promise<void> {
    const lock = (disabled: boolean) => {
      for (const control of all<HTMLButtonElement>("button, input", form))
        control.disabled = disabled;
    };
    lock(true);
    try {
      const asked = { history: history(), card: card.id, seed: card.seed, given, now: localTime() };
      const { right, html, entry } = await python.ask<Marked>("mark", asked);
      told.innerHTML = html;
      if (right === null) return lock(false);
      save(`card:${card.id}`, entry);
      this.answers.push(right);
      chosen?.classList.add(right ? "right" : "wrong");
      told
        .appendChild(button("Növbəti", () => this.goOn(), "primary"))
        .focus({ preventScroll: true });
      void noteWork(this.box);
    } catch (error) {
      told.replaceChildren(python.failure(error, () => this.mark(card, given, form, told, chosen)));
    }
  }
}

export function setUpReview(course: Entry[]): Promise<void> {
  const round = new Round(course);
  addEventListener("merged", () => round.begin());
  return round.begin();
}
