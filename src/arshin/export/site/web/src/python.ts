// The page's side of Python, which runs in a worker and answers one request at a time.
import { announce, site } from "./page";

// The check stops a loop by itself after five seconds. This is for code that never comes back.
const PATIENCE_MS = 12_000;
const NOT_LOADED =
  "Python yüklənmədi. İnternet bağlantısını yoxlayın və yenidən cəhd edin; " +
  "brauzeriniz köhnədirsə, onu yeniləyin. Dərsi Python olmadan da oxuya bilərsiniz.";
const STOPPED =
  "Kodunuz bitmək bilmədi və dayandırıldı. Sonsuz dövr və ya çox böyük hesablama axtarın.";

let started: Promise<Worker> | undefined;
let queue: Promise<unknown> = Promise.resolve();
export let isReady = false;

function send(worker: Worker, message: unknown, patience?: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const timer = patience && setTimeout(() => reject(new Error(STOPPED)), patience);
    worker.onerror = () => reject(new Error(NOT_LOADED));
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      if ("failure" in data) reject(new Error(`Python dayandı: ${data.failure}`));
      else resolve(data.result);
    };
    worker.postMessage(message);
  });
}

function stop(worker: Worker): void {
  worker.terminate();
  started = undefined;
  isReady = false;
}

async function launch(): Promise<Worker> {
  announce(`Python yüklənir… İlk dəfə ${site.python.megabytes} MB endirilir.`);
  const worker = new Worker(site.worker, { type: "module" });
  try {
    await send(worker, { ...site.python, base: document.baseURI });
  } catch {
    stop(worker);
    announce(NOT_LOADED);
    throw new Error(NOT_LOADED);
  }
  announce("");
  isReady = true;
  return worker;
}

/** Load Python, unless it is there or on its way. After a failure this tries again. */
export function start(): Promise<Worker> {
  started ??= launch();
  return started;
}

/** The answer of a function in browser.py. It fails with a sentence for the reader. */
export function ask<T>(call: string, given: object): Promise<T> {
  const asked = queue.then(async () => {
    const worker = await start();
    try {
      return JSON.parse(await send(worker, JSON.stringify({ call, ...given }), PATIENCE_MS));
    } catch (error) {
      stop(worker);
      throw error;
    }
  });
  queue = asked.catch(() => {});
  return asked;
}
