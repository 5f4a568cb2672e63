// Keeps the site for use offline.
//
// A page always comes from the network when that answers in time, so a deploy shows at the next load. Every other
// file lies in a folder named after its contents, so a kept copy is never stale.

declare const self: ServiceWorkerGlobalScope;
/** This deploy's folder of assets, and the files in it. The bundler fills them in. */
declare const FOLDER: string;
declare const FILES: string[];

const HOME = self.registration.scope;
const CAUSES = `${HOME}causes.html`;
/** Caches belong to the origin, which other sites may share. */
const PREFIX = `morphscope ${HOME} `;
const CACHE = PREFIX + FOLDER;
const PATIENCE_MS = 1200;

async function keepSite(): Promise<void> {
  const cache = await caches.open(CACHE);
  const pages = [HOME, CAUSES].map((url) => new Request(url, { cache: "no-cache" }));
  await cache.addAll([...pages, ...FILES.map((file) => `${FOLDER}/${file}`)]);
  await self.skipWaiting();
}

/** The previous deploy stays, for a tab that was opened on it and has yet to load some of its files. */
async function dropOldDeploys(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A server may accept the connection and never answer, so a kept copy waits for it only so long. */
async function freshOrKept(fetching: Promise<Response>, copy: Response | undefined): Promise<Response> {
  if (copy === undefined) {
    return fetching;
  }
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetching.catch(() => undefined), late]);
  return fresh?.ok === true ? fresh : copy;
}

async function page(url: string): Promise<Response> {
  const copy = await kept(url, CACHE);
  return freshOrKept(fetch(url, { cache: "no-cache" }), copy);
}

/** Only what was used is kept of the catalogue, and only for when there is no network. */
async function fromCatalogue(request: Request): Promise<Response> {
  const copy = await kept(request.url);
  const fetching = fetch(request).then(async (fresh) => {
    if (fresh.ok) {
      await (await caches.open(CACHE)).put(request.url, fresh.clone());
    }
    return fresh;
  });
  return freshOrKept(fetching, copy);
}

function kept(url: string, cacheName?: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);
}

self.addEventListener("install", (event) => {
  event.waitUntil(keepSite());
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOldDeploys());
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if ([HOME, `${HOME}index.html`, CAUSES].includes(url)) {
    event.respondWith(page(url === CAUSES ? url : HOME));
  } else if (url.startsWith(`${HOME}assets-`)) {
    event.respondWith(kept(url).then((response) => response ?? fetch(event.request)));
  } else if (url.startsWith(`${HOME}catalogue/`)) {
    event.respondWith(fromCatalogue(event.request));
  }
});

export {};
