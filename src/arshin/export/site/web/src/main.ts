// Brings a page to life. It can be read before any of this has run.
import { setUpHome } from "./home";
import { setUpKeeping } from "./keeping";
import { setUpLesson } from "./lesson";
import { migrate } from "./migrate";
import { all, announce, type Entry, fetched, NOT_WHOLE, one, script, site } from "./page";
import { setUpReview } from "./review";
import type { setUpSearch } from "./search";
import { save } from "./store";

const OFFLINE_DELAY_MS = 3000;

one("#status").onclick = () => announce("");
one("#theme").onclick = () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  save("theme", dataset.theme);
};
one("#contents").onclick = ({ target }) => {
  if ((target as Element).closest("a, button")) one("#contents").togglePopover(false);
};

const dialog = one<HTMLDialogElement>("#search");
const loadSearch = () =>
  script<{ setUpSearch: typeof setUpSearch }>("search")
    .then((module) => module.setUpSearch(dialog))
    .catch(() => one("p", dialog).replaceChildren(NOT_WHOLE));
one("#open-search").addEventListener("click", loadSearch, { once: true });
one("#open-search").addEventListener("click", () => dialog.showModal());

// A table that scrolls sideways says so, and not every browser lets the keyboard into one.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const isWide = target.scrollWidth > target.clientWidth + 1;
    target.classList.toggle("wide", isWide);
    if (isWide) target.setAttribute("tabindex", "0");
  }
});
for (const box of all(".scrolls, .formula")) overflow.observe(box);

async function setUpPage(): Promise<void> {
  if (site.lesson) return setUpLesson(site.lesson);
  if (document.querySelector("#review")) return setUpReview(await fetched<Entry[]>(site.course));
  if (document.querySelector("#xerite")) setUpHome(await fetched<Entry[]>(site.course));
}

async function keepForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  await navigator.serviceWorker.register("sw.js").catch(() => {});
  await navigator.serviceWorker.ready;
  one("#offline").textContent = "Kurs bu cihazda saxlanılıb və internetsiz də açılır.";
}

migrate();
setUpKeeping();
// The copy for offline use comes last: it finds Python in the browser's cache, and does not
// hold up an answer that was waiting for Python.
setUpPage()
  .catch(() => announce(NOT_WHOLE))
  .then(() => setTimeout(keepForOffline, OFFLINE_DELAY_MS));
