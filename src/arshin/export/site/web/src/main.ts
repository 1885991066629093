// Brings a page to life. It can be read before any of this has run.
import { download } from "./download";
import { setUpExercises } from "./exercises";
import { setUpExplorer } from "./explorers";
import { all, announce, one, site } from "./page";
import { setUpQuestion, showProgress } from "./progress";
import * as python from "./python";
import { save, watch } from "./store";

const NOT_WHOLE = "Səhifə tam yüklənmədi. İnternet bağlantısını yoxlayın və səhifəni yeniləyin.";

one("#theme").onclick = () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  save("theme", dataset.theme);
};

const dialog = one<HTMLDialogElement>("#search");
const loadSearch = () =>
  import("./search")
    .then(({ setUpSearch }) => setUpSearch(dialog))
    .catch(() => one("p", dialog).replaceChildren(NOT_WHOLE));
one("#open-search").addEventListener("click", loadSearch, { once: true });
one("#open-search").addEventListener("click", () => dialog.showModal());

for (const button of all(".zoom")) {
  button.onclick = () => {
    const isZoomed = button.parentElement?.classList.toggle("zoomed");
    button.setAttribute("aria-pressed", String(isZoomed));
  };
}

// Not every browser lets the keyboard into a box that scrolls sideways.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
  }
});
for (const box of all(".scrolls, .maths.display")) overflow.observe(box);

/** Python comes first, so that the copy for offline use finds it in the browser's cache. */
async function loadTheRest(): Promise<void> {
  if (site.lesson) {
    setUpExercises(site.lesson).catch(() => announce(NOT_WHOLE));
    await python.start().catch(() => {});
  }
  if (!("serviceWorker" in navigator)) return;
  await navigator.serviceWorker.register("sw.js").catch(() => {});
  await navigator.serviceWorker.ready;
  one("#offline").textContent = "Kurs bu cihazda saxlanılıb və internetsiz də açılır.";
}

const { lesson } = site;
if (lesson) {
  all(".explorer").forEach(setUpExplorer);
  for (const box of all("[data-question]")) setUpQuestion(box, lesson.id);
  for (const button of all("[data-download]")) button.onclick = () => download(lesson);
} else if (document.querySelector("[data-lesson]")) {
  watch(showProgress);
}
addEventListener("load", loadTheRest);
