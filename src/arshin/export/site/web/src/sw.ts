// Keeps the site for use offline. Pages come from the network where it answers, so that
// corrections arrive; every other file is named by its content and never changes.
declare const self: ServiceWorkerGlobalScope;
declare const KEPT: string[];
declare const VERSION: string;

const SLOW_NETWORK_MS = 3000;
const family = `arshin ${self.registration.scope} `;

async function keepEverything(): Promise<void> {
  const cache = await caches.open(family + VERSION);
  const keep = async (address: string) => {
    const isPage = address.endsWith(".html");
    const held = isPage ? undefined : await caches.match(address);
    const response = held ?? (await fetch(address, { cache: isPage ? "no-cache" : "force-cache" }));
    if (!response.ok) throw new Error(`${response.status} ${address}`);
    // Some hosts redirect x.html to x, and a browser refuses a redirected response as a page.
    await cache.put(
      address,
      response.redirected ? new Response(response.body, response) : response,
    );
  };
  await Promise.all(KEPT.map(keep));
  await self.skipWaiting();
}

/** The release before this one stays, for tabs that still show it. */
async function dropOldReleases(): Promise<void> {
  const older = (await caches.keys()).filter((n) => n.startsWith(family) && n !== family + VERSION);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/\/$/, "/index");
  const address = path.replace(/(\.html)?$/, ".html");
  const held = await caches.match(address, { cacheName: family + VERSION });
  if (!held) return fetch(request);
  const slow = new Promise<Response>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS, held));
  const fetched = fetch(request).then((response) => (response.status >= 400 ? held : response));
  return Promise.race([fetched.catch(() => held), slow]);
}

async function file(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepEverything()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
self.addEventListener("fetch", (event) =>
  event.respondWith((event.request.mode === "navigate" ? page : file)(event.request)),
);

export {};
