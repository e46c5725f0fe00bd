// The simulator: the box with its screen and keys, and the board beside it.

import { playTones } from "./buzzer.js";
import { $, update } from "./dom.js";
import { LiveGame } from "./game.js";
import { buildKeys, dressKeys, post } from "./keys.js";
import { follow } from "./live.js";
import { drawOled, fitOled } from "./oled.js";
import { offerLanguages, say } from "./words.js";

let game, box;

function show({ panel, keys, oled, tones, advice, way_to_a_robot, ...view }) {
  if (panel !== box?.panel) {
    $("#box").dataset.panel = panel;
    buildKeys(keys);
  }
  box = { panel, keys, oled, advice, way_to_a_robot };
  drawOled($("#oled"), oled, !("press" in keys));
  playTones(tones);
  game.show(view);
  coach();
}

function coach() {
  const { keys, oled, advice, way_to_a_robot } = box;
  const text = oled.light === "dark" ? "coach_asleep" : advice.text;
  const help = "press" in keys ? "help_stick" : "undo" in keys ? "help_keys" : "help_die";
  update($("#advice"), say(text, { ...keys, 0: advice.number }));
  update($("#help"), say(help, keys));
  $("#advice").dataset.text = text;
  $("#robot").hidden = !way_to_a_robot.length || oled.light === "dark";
  dressKeys(advice.keys);
}

$("#robot").addEventListener("click", async () => {
  $("#robot").disabled = true;
  for (const [key, hold] of box.way_to_a_robot) {
    await post(`keys/${key}/down`);
    await new Promise((resolve) => setTimeout(resolve, hold ? 1600 : 0));
    await post(`keys/${key}/up`);
  }
  $("#robot").disabled = false;
});

offerLanguages(() => {
  game.redraw();
  if (box) coach();
});
game = new LiveGame();
fitOled($("#oled"));
follow(show, (link) => game.showLink(link));
