// The party panel: the clock, the weather, the supplies, fame and the members.

import { fill, h, svg } from "../ui/dom.js";
import { icon, weatherIcon } from "../ui/icons.js";
import { counted, joinWithDots, label, signed, lowerWords, sentenceCase } from "../ui/words.js";
import { editMember } from "../actions/gm.js";
import { readPlace } from "./route-queries.js";
import { placeName } from "./route-summary.js";

/** The periods in a day, and how many are light. A system with no `clock.day` rule has one of day and one of night. */
function periodsOf(game) {
  const all = game.rule("clock.day")?.data.periods ?? 2;
  return { all, light: game.rule("clock.daylight")?.data.periods[game.session.season] ?? 1 };
}

function dial(game) {
  const { all, light } = periodsOf(game);
  const { period, night } = game.session;
  // Dawn is at the left, and the sun goes over the top.
  const at = (periods, radius) => {
    const angle = Math.PI * (1 + (2 * periods) / all);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  };
  const arc = (_, index) =>
    svg("path", {
      class: `${index < light ? "by-day" : "by-night"}${index + 1 === period ? " now" : ""}`,
      d: `M${at(index + all / 150, 31)}A31 31 0 0 1 ${at(index + 1 - all / 150, 31)}`,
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

function clock(game) {
  const { day, period, season, night, step } = game.session;
  const time = step ? sentenceCase(step.key) : `Period ${period} of ${periodsOf(game).all}`;
  return h(
    "div.clock",
    dial(game),
    h(
      "div",
      h("h2", `Day ${day}`),
      h("p", time),
      h("p.season", joinWithDots(sentenceCase(season), step && `step ${step.number}`, night && "night")),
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

function facts(
  { weather, harsh, supplies, glory, notoriety, movementLeft, step, method, pushing },
  position,
) {
  const food = fact(
    icon("food"),
    "Supplies",
    counted(supplies.partyDays, "day"),
    counted(supplies.personDays, "person-day"),
  );
  food.classList.toggle("alarming", supplies.partyDays === 0);
  return h(
    "div.facts",
    fact(weatherIcon(weather), "Weather", sentenceCase(weather), harsh && "harsh climate"),
    food,
    fact(
      icon("boot"),
      "Movement",
      `${counted(movementLeft, step ? "point" : "unit")} left`,
      joinWithDots(method && lowerWords(method), pushing && "pushing"),
    ),
    position,
    glory !== null && fact(icon("fame"), "Fame", `Glory ${glory} · Notoriety ${notoriety}`),
  );
}

function memberCard(game, member) {
  const { name, hitPoints, maxHitPoints, renown } = member;
  const ailments = [
    ...member.conditions.map(lowerWords),
    ...member.diseases.map((illness) => lowerWords(illness.disease)),
    ...member.abilityDamage.map(({ ability, points }) => `${lowerWords(ability)} ${signed(-points)}`),
    member.nonlethal > 0 && `${member.nonlethal} nonlethal`,
    member.daysUnfed > 0 && `unfed ${counted(member.daysUnfed, "day")}`,
  ];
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
    renown === null
      ? h("span.detail", `Level ${member.level} · Survival ${signed(member.survival)}`)
      : h("span.detail.renown", `Renown ${renown}`, h("span", ` · ${lowerWords(member.standing)}`)),
    ailments.some(Boolean) && h("span.ailments", joinWithDots(ailments)),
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
  game.watch(["session"], () =>
    fill(
      element,
      clock(game),
      facts(game.session, position),
      h("h2.section-heading", "The party"),
      h(
        "ul.members",
        game.session.members.map((member) => memberCard(game, member)),
      ),
    ),
  );
  return element;
}
