// What the party does, other than travel.

import { checkbox, field, hint, memberOptions, numberInput, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { askAndPlay, play } from "./play.js";

const ACTIVITIES = ["REST", "WATCH", "FORAGE", "STUDY"];

const memberCheckboxes = (game, legend, checked) =>
  h(
    "fieldset.checkboxes",
    h("legend", legend),
    game.able.map(({ id, name }) => checkbox("who", name, checked, { value: id })),
  );
const whoField = (game, words) => field(words, select("member", memberOptions(game.able)));
const lightCheckbox = (game) =>
  game.rule("forage.darkness") && checkbox("light", "There is light to forage by at night");

export function forage(game) {
  return askAndPlay(game, "forage", {
    title: "Forage",
    body: [memberCheckboxes(game, "Who forages", true), game.session.night && lightCheckbox(game)],
    confirm: "Forage",
    read: (data) => ({ foragers: someone(data), light: data.has("light") }),
  });
}

export function search(game) {
  return askAndPlay(game, "search", {
    title: "Search this hex",
    body: memberCheckboxes(game, "Who searches", true),
    confirm: "Search",
    read: (data) => ({ searchers: someone(data) }),
  });
}

function someone(data) {
  if (!data.has("who")) throw new Error("Tick at least one member.");
  return data.getAll("who");
}

export function navigate(game) {
  return askAndPlay(game, "navigate", {
    title: "Take bearings",
    body: field("Navigator", select("navigator", [["", "The usual navigator"], ...memberOptions(game.able)])),
    confirm: "Navigate",
    read: (data) => ({ navigator: data.get("navigator") || null }),
  });
}

export function wait(game) {
  const lengths = [
    ["1", "One period"],
    ["", "Until dawn"],
  ];
  return askAndPlay(game, "wait", {
    title: "Wait",
    body: [
      hint("Time passes, and nobody rests."),
      game.rule("clock.wait") && field("How long", select("periods", lengths)),
    ],
    confirm: "Wait",
    read: (data) => ({ periods: Number(data.get("periods")) || null }),
  });
}

function campWithDuties(game) {
  const [inADay, { period }] = [game.rule("clock.day").data.periods, game.session];
  // Show at least one period more than a full rest takes, so that a member can both rest and keep watch.
  const count = Math.max(inADay - period + 1, game.rule("camp.rest").data.periods + 1);
  const periods = Array.from({ length: count }, (_, index) => ((period - 1 + index) % inADay) + 1);
  const { able } = game;
  const line = ({ id, name }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      periods.map((each) =>
        h("td", select(`duty.${id}`, ACTIVITIES, "REST", { "aria-label": `${name}, period ${each}` })),
      ),
    );
  const table = h(
    "table.duties",
    h(
      "tr",
      h("td"),
      periods.map((each) => h("th", { scope: "col" }, `Period ${each}`)),
    ),
    able.map(line),
  );
  const dutyOf = (data, { id }) => {
    const activities = data.getAll(`duty.${id}`);
    return {
      member: id,
      activities: activities.slice(0, activities.findLastIndex((each) => each !== "REST") + 1),
    };
  };
  return {
    body: [
      hint("The camp lasts until dawn, or longer if the duties or a full rest need it."),
      h("div.scrolls", table),
      checkbox("alarm", "An alarm guards the camp"),
      lightCheckbox(game),
    ],
    read: (data) => ({
      duties: able.map((member) => dutyOf(data, member)).filter((duty) => duty.activities.length),
      alarm: data.has("alarm"),
      light: data.has("light"),
    }),
  };
}

function campWithForagers(game) {
  return {
    body: [
      hint("The party eats, rests and passes the night."),
      game.allows("forage") && memberCheckboxes(game, "Who forages first", false),
    ],
    read: (data) => ({ foragers: data.getAll("who") }),
  };
}

export function camp(game) {
  if (game.session.camped) return play(game, "camp");
  const form = game.rule("camp.duties") ? campWithDuties(game) : campWithForagers(game);
  return askAndPlay(game, "camp", { title: "Make camp", confirm: "Camp", ...form });
}

export function rollReaction(game) {
  return askAndPlay(game, "roll-reaction", {
    title: "Roll a reaction",
    body: [whoField(game, "Who speaks"), checkbox("recognised", "They are known here")],
    confirm: "Roll",
    read: (data) => ({ member: data.get("member"), recognised: data.has("recognised") }),
  });
}

export function carouse(game) {
  const least = game.rule("carousing.roll").data.tiers[0].least;
  return askAndPlay(game, "carouse", {
    title: "Carouse",
    body: row(
      whoField(game, "Who"),
      field("Gold spent", numberInput("gold", least, { required: true, min: 0 })),
    ),
    confirm: "Carouse",
    read: (data) => ({ member: data.get("member"), gold: Number(data.get("gold")) }),
  });
}
