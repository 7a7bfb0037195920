// Switches between the views, and has each show what the address says.

import { BoardView } from "./board.js";
import { find, part } from "./common.js";
import { ScrambleView } from "./scramble.js";

/** @param {string} name */
const section = (name) => part(document, `[data-view=${name}]`);

/** @param {string} name */
const link = (name) => find(document, `nav [data-to=${name}]`, HTMLAnchorElement);

const scramble = new ScrambleView(section("scramble"));

/** @param {File} tours */
function useTour(tours) {
  scramble.studyWith(tours);
  history.pushState(null, "", link("scramble").hash);
  showView();
  scrollTo(0, 0);
  scramble.turnToKey();
}

/** @type {Record<string, {visit(state: URLSearchParams): void}>} */
const views = {
  scramble,
  knight: new BoardView(section("knight"), useTour),
  queens: new BoardView(section("queens"), useTour),
};

function showView() {
  const names = Object.keys(views);
  const [wanted, query] = location.hash.slice(1).split("?");
  const current = names.includes(wanted) ? wanted : names[0];
  for (const name of names) {
    section(name).hidden = name !== current;
    if (name === current) link(name).setAttribute("aria-current", "page");
    else link(name).removeAttribute("aria-current");
  }
  views[current].visit(new URLSearchParams(query));
}

addEventListener("hashchange", showView);
showView();
