// Switches between the views and starts each.

import { startBoard } from "./board.js";
import { find } from "./common.js";
import { startScramble } from "./scramble.js";

const names = ["scramble", "knight", "queens"];

/** @param {string} name */
const view = (name) => find(document, `[data-view=${name}]`, HTMLElement);

function showView() {
  const current = names.find((name) => location.hash === `#${name}`) ?? names[0];
  for (const name of names) {
    view(name).hidden = name !== current;
    const link = find(document, `nav [href="#${name}"]`, HTMLElement);
    if (name === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

startScramble(view("scramble"));
startBoard(view("knight"));
startBoard(view("queens"));
addEventListener("hashchange", showView);
showView();
