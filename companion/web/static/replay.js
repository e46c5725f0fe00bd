// A past game, step by step.

import { drawChart } from "./chart.js";
import { html, icon } from "./dom.js";
import { drawGame, marksOf } from "./game.js";
import { tellStep } from "./story.js";
import { say } from "./words.js";

const STEP_MS = 900;

/** `place.step` is how many steps of the game are shown. */
export function replayPage({ argument, place, redraw, keepPlace }) {
  let story, timer;

  const at = () => Math.min(place.step ?? 0, story.steps.length);

  async function load(read) {
    const atTheEnd = story && at() > 0 && at() === story.steps.length;
    story = await read(`games/${encodeURIComponent(argument)}`);
    if (atTheEnd) place.step = story.steps.length;
  }

  function pause() {
    timer = clearInterval(timer);
  }

  function seek(step) {
    pause();
    place.step = Math.max(0, Math.min(step, story.steps.length));
  }

  function play() {
    if (timer) return pause();
    seek(at() < story.steps.length ? at() + 1 : 0);
    timer = setInterval(() => {
      if (at() < story.steps.length) place.step = at() + 1;
      else pause();
      redraw();
      keepPlace();
    }, STEP_MS);
  }

  function draw() {
    const { steps, frames, cards } = story;
    const step = steps[at() - 1];
    const position = say("replay_step", [at(), steps.length]);
    const told = step ? tellStep(step, story) : say("replay_start");
    const status = { ...frames[at()], cards };
    const game = drawGame({
      status,
      counts: status.windows,
      marks: marksOf(step),
      seat: step?.seat, // who played the step, and not who is next
      title: say("game", [story.game]),
      lines: [told, story.damaged && say("damaged")].filter(Boolean),
    });
    const button = (action) =>
      html("button", { type: "button", "data-action": action, "aria-label": say(`replay_${action}`) }, icon(action));
    const slider = { type: "range", max: steps.length, value: at(), "data-action": "slide" };
    const controls = html(
      "div",
      { class: "controls" },
      ["first", "previous"].map(button),
      html("button", { type: "button", "data-action": "play" }, say(timer ? "replay_pause" : "replay_play")),
      ["next", "last"].map(button),
      html("input", { ...slider, "aria-label": say("replay_position"), "aria-valuetext": position }),
      html("p", { class: "counter" }, position),
    );
    return html(
      "div",
      { class: "layout replay" },
      html("div", { class: "game" }, game),
      html("section", { class: "card" }, controls, html("p", { class: "unseen", role: "status" }, told), drawChart(story, status)),
    );
  }

  const actions = {
    first: () => seek(0),
    previous: () => seek(at() - 1),
    next: () => seek(at() + 1),
    last: () => seek(Infinity),
    slide: (slider) => seek(slider.valueAsNumber),
    play,
  };
  const watches = ({ game, played, status }) => [game, String(game) === argument && [played, status]];
  return { watches, load, draw, actions, close: pause };
}
