// A hex, its route and its odds, in words.

import { shownLines } from "../forms/shown.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, joinWithDots, lowerWords, sentenceCase } from "../ui/words.js";

/** What to call a hex, and the kind of place that it is, where the heading does not say so. */
export function placeName({ name, terrain, settlement, sites = [] }) {
  const kind = settlement?.kind ?? terrain;
  const properName = name ?? (settlement ? null : sites.find((site) => !site.hidden)?.name);
  return { heading: properName ?? sentenceCase(kind), kind: properName && lowerWords(kind) };
}

export function placeSummary(hex, place) {
  if (!place) return [h("h2", "Unexplored"), h("p.detail", hex)];
  const { oasis, crossing, territory } = place;
  const { heading, kind } = placeName(place);
  const features = [kind, oasis && "oasis", crossing && lowerWords(crossing)];
  return [
    h("h2", heading),
    h(
      "p.detail",
      joinWithDots(hex, features, territory && `${territory.name}, danger ${territory.dangerLevel}`),
    ),
  ];
}

export function placeNotes({ sites = [], note } = {}) {
  return [
    sites.map((site) => h("p.note", joinWithDots(site.name, site.hidden && "hidden", site.note))),
    note && h("p.note", note),
  ];
}

const figure = (value, words) => h("div", h("strong", value), h("span", words));

export function routeSummary(route, today, timeTaken) {
  const count = route.hexes.length;
  if (route.blind)
    return hint(
      `${counted(count, "hex", "hexes")}, ending in the unknown. Nobody can say how long it will take.`,
    );
  const taken = shownLines(timeTaken, route).get("Time") ?? [];
  const days = route.arrival.day - today + 1;
  return h(
    "div.figures",
    figure(count, count === 1 ? "hex" : "hexes"),
    taken.map(({ text }) => figure(...text.split(/ (.*)/))),
    days === 1 ? figure("Today", "at best") : figure(days, `days at best`),
  );
}

function percent({ estimate }) {
  // The odds come from a sample, so they are never shown as 0% or 100%.
  return estimate < 0.01 ? "<1%" : estimate > 0.99 ? ">99%" : `${Math.round(estimate * 100)}%`;
}

export function oddsSummary(forecast) {
  const bar = (words, chance) =>
    h(
      "li",
      h("span", words),
      h("meter", { value: chance.estimate, "aria-hidden": true }),
      h("strong", percent(chance)),
    );
  const { medianArrival, runs, days } = forecast;
  return [
    h(
      "ul",
      { "aria-label": "The odds" },
      bar("An Encounter", forecast.meetingSomething),
      bar("Getting lost", forecast.gettingLost),
      bar("Going hungry", forecast.runningOutOfFood),
    ),
    hint(
      medianArrival
        ? `Half of ${runs} trial journeys arrive by day ${medianArrival.day}.`
        : `Most of ${runs} trial journeys do not arrive in ${days} days.`,
    ),
  ];
}
