// Switches between the views and starts each.

import { BoardView } from "./board.js";
import { part } from "./common.js";
import { ScrambleView } from "./scramble.js";

const names = ["scramble", "knight", "queens"];

/** @param {string} name */
const view = (name) => part(document, `[data-view=${name}]`);

const scramble = new ScrambleView(view("scramble"));

/** @param {File} tours */
function useTour(tours) {
  scramble.studyWith(tours);
  location.hash = "scramble";
  scrollTo(0, 0);
}

/** @type {Record<string, BoardView | undefined>} */
const boards = { knight: new BoardView(view("knight"), useTour), queens: new BoardView(view("queens"), useTour) };

function showView() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const current = names.includes(wanted) ? wanted : names[0];
  for (const name of names) {
    view(name).hidden = name !== current;
    const link = part(document, `nav [data-to=${name}]`);
    if (name === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  boards[current]?.visit(new URLSearchParams(query));
}

addEventListener("hashchange", showView);
showView();
