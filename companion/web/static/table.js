// The table page: the game in play, and behind the address's # the past ones.

import { $, update } from "./dom.js";
import { fairnessPage } from "./fairness.js";
import { gamesPage } from "./games.js";
import { openHistory } from "./history.js";
import { follow } from "./live.js";
import { LiveGame, drawPrompt } from "./live-game.js";
import { replayPage } from "./replay.js";
import { isAloud } from "./speech.js";
import { offerLanguages } from "./words.js";

let game, page;

function route() {
  const [name, argument] = location.hash.slice(1).split("/");
  const build = name === "fairness" ? fairnessPage : name === "games" && (argument ? replayPage : gamesPage);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${build ? name : "live"}` ? "page" : "false");
  }
  page?.close();
  $("#now").hidden = Boolean(build);
  $("#history").hidden = !build;
  scrollTo(0, 0);
  page = build ? openHistory(build, argument) : null;
  if (game.scene && game.link === "live") page?.follow(game.scene);
}

offerLanguages(() => {
  game.redraw();
  page?.redraw();
});
game = new LiveGame({ onDraw: (scene) => update($("#prompt"), drawPrompt(scene)) });
history.scrollRestoration = "manual"; // a page isn't there yet when the browser would scroll it
addEventListener("hashchange", () => {
  route();
  $("#history").focus({ preventScroll: true });
});
route();
follow(
  (scene) => {
    game.show(scene);
    if (scene.ask !== "rolling") page?.follow(scene); // the face is saved before the box uncovers it
  },
  (link) => {
    game.showLink(link);
    if (link !== "live") page?.stop();
  },
  isAloud,
);
