// The party panel: the clock, the weather, the supplies, fame and the members.

import { fill, h, svg } from "../ui/dom.js";
import { icon, weatherIcon } from "../ui/icons.js";
import { capitalised, joinWithDots, label, sentenceCase } from "../ui/words.js";
import { editMember } from "../actions/offer.js";
import { bookButtons } from "../campaign/book.js";
import { assetName } from "../campaign/followers.js";
import { detailText, mainText, shownLines, textOf } from "../forms/shown.js";
import { readPlace } from "./route-queries.js";
import { placeName } from "./route-summary.js";

// The headings of a status that have a place of their own. Any others follow them.
const USUAL_HEADINGS = ["Time", "Weather", "Supplies", "Movement"];

function dial(game) {
  const { periods: all, lightPeriods: light } = game.capabilities.day;
  const { period, night } = game.session;
  // Dawn is at the left, and the sun goes over the top.
  const at = (periods, radius) => {
    const angle = Math.PI * (1 + (2 * periods) / all);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  };
  const isOverHalf = Number(all === 1);
  const arc = (_, index) =>
    svg("path", {
      class: `${index < light ? "by-day" : "by-night"}${index + 1 === period ? " now" : ""}`,
      d: `M${at(index + all / 150, 31)}A31 31 0 ${isOverHalf} 1 ${at(index + 1 - all / 150, 31)}`,
    });
  const [cx, cy] = at(period - 0.5, 31);
  return h(
    "div.dial",
    svg(
      "svg",
      { viewBox: "-42 -42 84 84", "aria-hidden": true },
      svg("circle", { class: "rim", r: 40 }),
      Array.from({ length: all }, arc),
      svg("circle", { class: "hand", cx, cy, r: 5.5 }),
    ),
    icon(night ? "moon" : "sun"),
  );
}

function clock(game, lines) {
  const { day, period, season, night } = game.session;
  const { periods, periodLabel } = game.capabilities.day;
  // A day of one part, or of light and dark alone, has nothing to count.
  const time = capitalised(mainText(lines)) || (periods > 2 && `${periodLabel} ${period} of ${periods}`);
  return h(
    "div.clock",
    dial(game),
    h(
      "div",
      h("h2", `Day ${day}`),
      time && h("p", time),
      h("p.season", joinWithDots(sentenceCase(season), detailText(lines), night && "night")),
    ),
  );
}

/** The session gives only the terrain, so the name and settlement of the party's hex are read from the map. */
function positionFact(game) {
  const element = h("div.position");
  let place;
  const draw = () => {
    const { position, terrain, lost, truePosition } = game.session;
    const hex = label(position);
    const { heading, kind } = placeName(place && label(place) === hex ? place : { terrain });
    const detail = lost
      ? joinWithDots(hex, truePosition && `really at ${label(truePosition)}`)
      : joinWithDots(kind, hex);
    const shown = fact(icon("pin"), "Position", lost ? "Lost" : heading, detail);
    shown.classList.toggle("alarming", lost);
    fill(element, shown);
  };
  game.watch(["session"], async () => {
    const { session } = game;
    draw();
    const found = await readPlace(game, label(session.position), game.signal).catch(() => null);
    if (session !== game.session) return;
    place = found;
    draw();
  });
  return element;
}

const fact = (picture, name, value, detail) =>
  h(
    "div.fact",
    { role: "group", "aria-label": name },
    picture,
    h("span.eyebrow", name),
    h("strong", value),
    detail && h("span.detail", detail),
  );

function facts({ date, weather, supplies, assets }, status, position) {
  const shown = (heading, picture) => {
    const lines = status.get(heading);
    return fact(icon(picture), heading, capitalised(mainText(lines)), detailText(lines));
  };
  const food = shown("Supplies", "food");
  food.classList.toggle("alarming", supplies.partyDays === 0);
  const others = [...status].filter(([heading]) => !USUAL_HEADINGS.includes(heading));
  return h(
    "div.facts",
    date && fact(icon("quill"), date.weekday ?? "Date", `${date.day} ${date.monthName} ${date.year}`),
    date?.moons.map(({ name, phase }) => fact(icon("moon"), name, sentenceCase(phase))),
    fact(weatherIcon(weather), "Weather", sentenceCase(weather), textOf(status.get("Weather"))),
    food,
    shown("Movement", "boot"),
    position,
    assets.length > 0 && fact(icon("boot"), "Followers", assets.map(assetName).join(", ")),
    others.map(([heading, lines]) => shown(heading, lines.find((line) => line.icon)?.icon ?? "hex")),
  );
}

function memberCard(game, member) {
  const { name, hitPoints, maxHitPoints } = member;
  const lines = shownLines(game.capabilities.sheet, member);
  const [main, detail] = [mainText(lines.get("Summary")), detailText(lines.get("Summary"))];
  const ailments = textOf(lines.get("Ailments")?.filter((line) => line.value !== 0));
  const parts = [
    h("strong", name),
    h("span.points", `${hitPoints}/${maxHitPoints}`),
    h("meter", {
      value: hitPoints,
      max: maxHitPoints,
      low: maxHitPoints / 2,
      optimum: maxHitPoints,
      "aria-label": "Hit points",
    }),
    main ? h("span.detail.main", main, detail && h("span", ` · ${detail}`)) : h("span.detail", detail),
    ailments && h("span.ailments", ailments),
  ];
  const editable = {
    type: "button",
    "data-key": `member.${member.id}`,
    title: "Edit",
    onclick: () => editMember(game, member),
  };
  return h("li", game.isGm ? h("button.member", editable, parts) : h("div.member", parts));
}

export function partyPanel(game) {
  const element = h("section.party-panel", { "aria-label": "The party" });
  const position = positionFact(game);
  game.watch(["session", "daylight"], () => {
    const status = shownLines(game.capabilities.status, game.session);
    fill(
      element,
      clock(game, status.get("Time")),
      facts(game.session, status, position),
      h("h2.section-heading", "The party"),
      h(
        "ul.members",
        game.session.members.map((member) => memberCard(game, member)),
      ),
      h("div.menu.book-buttons", bookButtons(game)),
    );
  });
  return element;
}
