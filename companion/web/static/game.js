// The parts that the simulator, the table page and a replay all show.

import { drawCard, drawDie, drawWindows, tellWindow } from "./board.js";
import { $, html, icon, last, range, update } from "./dom.js";
import { announce, offerSpeech } from "./speech.js";
import { nameSeat, tellNews, tellStep, tellTurn, tellUndone } from "./story.js";
import { count, say } from "./words.js";

/** The turn, the seats and the board. `seat` is the one to mark. */
export function drawGame(game) {
  const { status, title, lines } = game;
  const discarded = count("bars", status.box);
  return [
    html("div", { class: "turn" }, drawDie(status.face), html("div", {}, html("h2", {}, title), lines.map((line) => html("p", {}, line)))),
    html("ul", { class: status.cards ? "seats with-cards" : "seats" }, range(status.players).map((index) => drawSeat(index + 1, game))),
    html(
      "div",
      { class: status.sure ? "board" : "board unsure" },
      html("ol", { class: "windows", "aria-label": say("board") }, drawWindows(game)),
      html("p", { class: "ledge" }, status.sure ? [icon("crate"), say("discarded", [discarded])] : say("unsure")),
    ),
  ];
}

function drawSeat(seat, { status, seat: marked, score }) {
  const looks = status.looks?.[seat - 1];
  return html(
    "li",
    { "aria-current": seat === marked ? "true" : null },
    status.cards ? drawCard(status.cards[seat - 1]) : icon(status.inmates.includes(seat) ? "robot" : "person"),
    html(
      "span",
      {},
      nameSeat(seat, status),
      score?.some(Boolean) && html("small", { class: "score" }, count("points", score[seat - 1])),
      looks > 0 && html("small", {}, say("looked", [looks])),
    ),
  );
}

/** Where a step takes a bar from, and to. */
export function marksOf(step) {
  if (step?.step === "move") return { [step.source]: "from", [step.target]: "to" };
  return step?.step === "remove" ? { [step.window]: "from" } : {};
}

/** Shows the game in play, and tells of each change. */
export class LiveGame {
  constructor() {
    this.showLink("connecting");
    offerSpeech(
      () => (this.link === "live" ? tellTurn(this.view) : [say(`link_${this.link}`)]),
      () => this.view.status.windows.map((bars, index) => tellWindow({ window: index + 1, bars, sure: true })),
    );
  }

  show(view) {
    $("#game").classList.toggle("rolling", view.rolling);
    if (view.rolling && this.view) {
      this.described = null;
      return;
    }
    const described = JSON.stringify(view);
    if (described === this.described) return;
    announce(tellNews(this.view, view));
    [this.view, this.described] = [view, described];
    this.redraw();
  }

  showLink(link) {
    const changed = this.link && link !== this.link;
    if (changed && (this.view || link !== "live")) announce([say(`link_${link}`)]);
    document.body.dataset.link = this.link = link;
    update($("#link"), link !== "live" && say(`link_${link}`));
  }

  redraw() {
    this.showLink(this.link);
    const { view } = this;
    if (!view) return;
    const { status } = view;
    const [title, ...lines] = tellTurn(view);
    const marks = marksOf(view.asked ?? last(view.steps));
    $("#game").classList.toggle("shows-cards", Boolean(status.cards));
    $("#game").classList.toggle("only-rolls", view.only_rolls);
    update($("#game"), drawGame({ status, counts: status.windows, marks, seat: status.winner ?? status.player, title, lines }));
    const steps = view.steps.map((step) => html("li", { class: step.step }, tellStep(step, status)));
    if (view.undone) steps.push(html("li", { class: "undone" }, tellUndone(view)));
    if (!steps.length) steps.push(html("li", {}, say("no_steps")));
    update($("#steps"), steps.reverse());
  }
}
