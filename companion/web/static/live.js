// Follows the box's live stream. EventSource can't tell a full page from a lost one, and doesn't
// notice silence, which is all that a box sends once its plug is pulled.

import { thisTab } from "./memory.js";
import { edition } from "./words.js";

const SILENCE_MS = 6000; // two of the server's heartbeats, and a little
const RETRY_MS = { lost: 1500, full: 5000 };

/**
 * `onLink` hears "live", "lost" or "full". A hidden tab gives up its place, unless `listening()`.
 *
 * A call to a dead box hangs, and one to a busy box is slow. So a new call starts while the older
 * ones still wait, and the first to be answered is kept.
 */
export function follow(onScene, onLink, listening = () => false) {
  const calls = new Set();
  let retry;

  function hangUp(except) {
    clearTimeout(retry);
    for (const call of calls) {
      if (call !== except && calls.delete(call)) call.abort();
    }
  }

  function callIn(delay) {
    clearTimeout(retry);
    retry = setTimeout(place, delay);
  }

  async function place() {
    const call = new AbortController();
    let silence;
    const heard = () => {
      clearTimeout(silence);
      silence = setTimeout(() => call.abort(), SILENCE_MS);
    };
    calls.add(call);
    heard();
    callIn(RETRY_MS.lost);
    const response = await fetch("api/live", { signal: call.signal, cache: "no-store" }).catch(() => {});
    if (response?.ok && calls.has(call)) {
      hangUp(call);
      const served = response.headers.get("edition");
      if (served !== edition && served !== thisTab.get("reloaded for")) {
        thisTab.set("reloaded for", served);
        return location.reload(); // the box was updated, and this code may misread it
      }
      await read(response.body.getReader(), heard);
    }
    clearTimeout(silence);
    if (!calls.delete(call)) return;
    const link = response?.status === 503 ? "full" : "lost";
    onLink(link);
    if (response) callIn(RETRY_MS[link]);
  }

  async function read(reader, heard) {
    const decoder = new TextDecoder();
    let unread = "";
    for (let chunk; (chunk = await reader.read().catch(() => {}))?.value; ) {
      heard();
      const events = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unread = events.pop();
      const newest = events.filter((event) => event.startsWith("data:")).pop();
      if (newest) {
        onLink("live");
        onScene(JSON.parse(newest.slice("data:".length)));
      }
    }
  }

  function restart() {
    hangUp();
    if (!document.hidden || listening()) place();
  }

  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  restart();
}
