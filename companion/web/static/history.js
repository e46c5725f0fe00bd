// Keeps a page of the history up to date: the list of games, a replay, or the die's fairness.

import { $, html, update } from "./dom.js";
import { thisTab } from "./memory.js";
import { say } from "./words.js";

const RETRY_MS = 3000;

const note = (text) => html("p", { class: "card note", role: "status" }, say(text));

/**
 * Shows a page in `#history` until `close`. `build` is given the means below, and returns:
 *
 * - `watches(scene)`, which gives a new value whenever the page has to load again
 * - `load(read)` and `draw(scene)`
 * - `actions`, for the elements that name one in `data-action`
 */
export function openHistory(build, argument) {
  const address = location.hash;
  const place = thisTab.get(address) ?? {};
  const page = build({ argument, place, keepPlace, redraw, reload });
  let scene, watched, request, retry, loaded, stale, fault;

  function keepPlace() {
    if (loaded && location.hash === address) thisTab.set(address, Object.assign(place, { scrollY }));
  }

  function redraw() {
    const gone = fault === "no_such_game";
    const { link } = document.body.dataset;
    const content = loaded && !gone ? page.draw(scene) : !fault && note(link === "live" ? "loading" : `link_${link}`);
    update($("#history"), content, fault && note(fault));
  }

  async function read(path) {
    const response = await fetch(`api/${path}`, { signal: request.signal, cache: "no-store" });
    if (!response.ok) throw response;
    return response.json();
  }

  /** One load runs at a time, and one more follows if the game went on meanwhile. */
  async function reload() {
    stale = Boolean(request);
    if (stale) return;
    clearTimeout(retry);
    const { signal } = (request = new AbortController());
    const error = await page.load(read).catch((error) => error);
    if (signal.aborted) return;
    request = null;
    fault = error && (error.status === 404 ? "no_such_game" : "unreadable");
    const first = !loaded && !fault;
    loaded = loaded || first;
    redraw();
    if (first) scrollTo(0, place.scrollY ?? 0);
    keepPlace();
    if (stale) reload();
    else if (fault === "unreadable") retry = setTimeout(reload, RETRY_MS);
  }

  function stop() {
    clearTimeout(retry);
    request?.abort();
    request = watched = null;
  }

  function act({ type, target }) {
    const element = target.closest("[data-action]");
    if (!element || (type === "input") !== element.matches("input")) return;
    page.actions[element.dataset.action](element);
    redraw();
    keepPlace();
  }

  const listeners = { click: act, input: act, scroll: keepPlace, pagehide: keepPlace };
  for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener);
  redraw();

  return {
    redraw,
    /** Call it with each scene of the game in play. The first one starts the page. */
    follow(newest) {
      scene = newest;
      const before = watched;
      watched = JSON.stringify(page.watches(scene));
      if (watched !== before) reload();
      if (!loaded) redraw();
    },
    /** A request to a dead box would hang. The next scene loads the page again. */
    stop,
    close() {
      stop();
      page.close?.();
      for (const [type, listener] of Object.entries(listeners)) removeEventListener(type, listener);
      update($("#history"));
    },
  };
}
