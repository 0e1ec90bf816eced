// A service worker that serves the copy which start.js has kept.
// The page is asked of the server first, since it names the release. A release's other files never change.
"use strict";

const PATIENCE_MILLISECONDS = 3000;
const { scope } = registration;

const kept = async (request) => (await caches.open(`hexarium ${scope}`)).match(request, { ignoreVary: true });

async function page(request) {
  const [fresh, copy] = [fetch(request), await kept(scope)];
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, copy));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : copy), () => copy), late]);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.mode === "navigate") {
    const isOurPage = [scope, `${scope}index.html`].includes(address.origin + address.pathname);
    if (isOurPage) event.respondWith(page(request));
  } else if (address.searchParams.has("release")) {
    event.respondWith(kept(request).then((copy) => copy ?? fetch(request)));
  }
});
