// The service worker. It keeps one whole release of the site, which `build.py` describes in RELEASE, above.

const OURS = `cogsweeper ${registration.scope} `;
const CACHE = OURS + RELEASE.version;

async function keepAll() {
  const cache = await caches.open(CACHE);
  const addresses = RELEASE.files.map((name) => (name === "index.html" ? "./" : name));
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
}

async function dropOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

/** The kept copy of a file, or else the host's. */
async function kept(request) {
  const url = request.url.replace(/#.*/s, "").replace(/\/index\.html(\?|$)/, "/$1");
  return (await caches.match(url, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(kept(event.request));
});
addEventListener("message", () => skipWaiting());
