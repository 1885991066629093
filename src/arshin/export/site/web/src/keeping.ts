// Asks the browser to keep the reader's work, and says so where it will not promise to.
import { all, one } from "./page";
import { load, save } from "./store";
import { loadFile, saveFile, workOf } from "./work";

// Firefox asks the reader first, and they may never answer.
const ANSWER_MS = 1500;
let asked: Promise<boolean> | undefined;

function isKept(): Promise<boolean> {
  const silence = new Promise<boolean>((resolve) => setTimeout(resolve, ANSWER_MS, false));
  asked ??= Promise.race([navigator.storage?.persist?.() ?? false, silence]).catch(() => false);
  return asked;
}

/** There is work to lose. Until the reader has heeded it, the warning stands under `box`. */
export async function noteWork(box?: HTMLElement): Promise<void> {
  if (await isKept()) return;
  for (const warning of all(".unkept:not(#unkept)")) warning.hidden = false;
  const warning = one("#unkept");
  if (!box || load("warned") || !warning.hidden) return;
  box.after(warning);
  warning.hidden = false;
}

export function setUpKeeping(): void {
  const dialog = one<HTMLDialogElement>("#work");
  const [input, told] = [one<HTMLInputElement>("input", dialog), one("[role=status]", dialog)];
  for (const button of all("[data-work]")) button.onclick = () => dialog.showModal();
  for (const button of all("[data-save]")) {
    button.onclick = () => {
      told.textContent = `«${saveFile()}» faylı brauzerin endirmələrinə göndərildi.`;
    };
  }
  one("[data-load]").onclick = () => input.click();
  one("#unkept").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    save("warned", true);
    one("#unkept").hidden = true;
  };
  input.onchange = async () => {
    const results = [];
    told.textContent = "Fayl oxunur…";
    for (const file of [...(input.files ?? [])]) {
      const result = await loadFile(file).catch((error) => `${error.message} Heç nə dəyişmədi.`);
      results.push(`«${file.name}»: ${result}`);
    }
    told.textContent = results.join("\n");
    input.value = "";
    noteStoredWork();
  };
  noteStoredWork();
}

function noteStoredWork(): void {
  if (Object.keys(workOf()).some((key) => !key.startsWith("place:"))) void noteWork();
}
