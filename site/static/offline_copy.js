// Has the service worker keep the site for use offline, says when it has, and offers each new release.
import { byId } from "./dom.js";
import { say } from "./labels.js";
import { announce } from "./notices.js";

let isAsked = false;

/** Call it only after a first answer, so that fetching the rest of the site does not hold that up. */
export async function keepForOffline() {
  if (isAsked || !navigator.serviceWorker) return;
  isAsked = true;
  const registration = await navigator.serviceWorker.register("offline.js").catch(() => null);
  if (!registration) return;
  offerUpdates(registration);
  const wasReady = Boolean(registration.active);
  await navigator.serviceWorker.ready;
  byId("work-offline").hidden = false;
  // A message that is on show may hold a way back, and matters more.
  if (!wasReady && byId("toast").hidden) announce(say("app.engine.offline"));
}

function offerUpdates(registration) {
  const offerUpdate = () => {
    if (!registration.waiting || !registration.active) return;
    announce(say("app.engine.new_version"), say("app.engine.reload"), () => {
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      registration.waiting.postMessage("take over");
    });
  };
  offerUpdate();
  registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", () =>
    registration.installing.addEventListener("statechange", offerUpdate),
  );
}
