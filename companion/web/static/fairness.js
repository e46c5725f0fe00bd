// How often each face came up, and what that says of the die.

import { drawDie } from "./board.js";
import { html, svg } from "./dom.js";
import { say, tell } from "./words.js";

export function fairnessPage() {
  let totals;
  return {
    watches: ({ game, turn }) => [game, turn],
    load: async (read) => void (totals = await read("totals")),
    draw: () => drawFairness(totals),
  };
}

function drawFairness({ faces, verdict, enough_rolls, odd }) {
  const counts = faces.map(([, times]) => times);
  const rolls = counts.reduce((sum, times) => sum + times);
  const share = rolls / faces.length;
  const ofLongest = (times) => `${(100 * times) / Math.max(1, ...counts)}%`;
  const drawRow = ([face, times]) =>
    html(
      "li",
      { class: face === odd?.face ? "odd" : null },
      drawDie(face),
      svg(
        "svg",
        { class: "track", "aria-hidden": true },
        svg("rect", { width: ofLongest(times), y: "20%", height: "60%", rx: 4 }),
        svg("line", { x1: ofLongest(share), x2: ofLongest(share), y2: "100%" }),
      ),
      html("strong", {}, tell(times)),
    );
  const oddFace = odd && say(odd.face === "guard" ? "the_guard" : "the_face", odd.face);
  return html(
    "section",
    { class: "card fairness" },
    html("h2", {}, say(verdict)),
    odd && html("p", { class: "odd" }, say(odd.often ? "too_often" : "too_rarely", oddFace)),
    html("p", {}, say(`${verdict}_why`, enough_rolls)),
    html("h3", {}, say("rolls", rolls)),
    html("ul", { class: "faces" }, faces.map(drawRow)),
    rolls > 0 && html("p", { class: "method" }, say("expected", Math.round(share))),
    html("p", { class: "method" }, say("method")),
  );
}
