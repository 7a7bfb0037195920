// The knight and queens views. The server draws every step in one SVG, and the
// player shows the shapes that belong to the current one.

import { find, fromTemplate, offer, parseSVG, runner } from "./common.js";

/** @typedef {{svg: string, steps: number, summary: string, log?: string}} Film */

/** @param {HTMLElement} view */
export function startBoard(view) {
  const form = find(view, "form", HTMLFormElement);
  const run = runner(view);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    view.querySelector(".player")?.remove();
    run("Searching…", async (post) => {
      /** @type {Film} */
      const film = await (await post(form.dataset.api ?? "", new FormData(form))).json();
      // A tour is best seen whole, and a search from its start.
      find(view, ".output", HTMLElement).append(player(film, film.log ? film.steps - 1 : 0));
    });
  });
}

/**
 * @param {Film} film
 * @param {number} first the step to show
 */
function player(film, first) {
  const card = fromTemplate("#player");
  const slider = find(card, "input", HTMLInputElement);
  const play = find(card, ".play", HTMLButtonElement);
  const last = film.steps - 1;
  find(card, ".film", HTMLElement).append(parseSVG(film.svg));
  find(card, ".summary", HTMLElement).textContent = film.summary;
  if (film.log) {
    const link = find(card, ".log", HTMLAnchorElement);
    offer(link, new Blob([film.log], { type: "text/plain" }));
    link.hidden = false;
  }
  const shapes = [...card.querySelectorAll("[data-from]")].map((shape) => ({
    shape,
    from: Number(shape.getAttribute("data-from")),
    to: Number(shape.getAttribute("data-to")),
  }));

  /** @param {number} wanted */
  function show(wanted) {
    slider.valueAsNumber = wanted;
    const step = slider.valueAsNumber;
    for (const { shape, from, to } of shapes) shape.toggleAttribute("hidden", step < from || step > to);
    find(card, "output", HTMLElement).textContent = `${step + 1} / ${film.steps}`;
  }

  let timer = 0;
  /** @param {number} step */
  function stopAt(step) {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
    show(step);
  }

  play.addEventListener("click", () => {
    if (timer) return stopAt(slider.valueAsNumber);
    if (slider.valueAsNumber === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      const step = slider.valueAsNumber + 1;
      if (step >= last || !card.isConnected) stopAt(step);
      else show(step);
    }, Math.min(700, Math.max(30, 15000 / film.steps)));
  });
  find(card, ".back", HTMLElement).addEventListener("click", () => stopAt(slider.valueAsNumber - 1));
  find(card, ".next", HTMLElement).addEventListener("click", () => stopAt(slider.valueAsNumber + 1));
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  slider.max = String(last);
  show(first);
  return card;
}
