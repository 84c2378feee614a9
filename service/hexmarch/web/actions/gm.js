// What only the GM does.

import { randomKey } from "../client/http.js";
import { checkbox, field, hint, memberOptions, numberInput, row, select, textInput } from "../ui/controls.js";
import { closingButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { signed, sentenceCase } from "../ui/words.js";
import { BLANK_MEMBER } from "../start/presets.js";
import { readMemberFields, memberFields } from "../start/member-fields.js";
import { askAndPlay, play } from "./play.js";

export const SEASONS = ["SPRING", "SUMMER", "FALL", "WINTER"];

export function weather(game) {
  const { version } = game.session;
  return askAndPlay(game, "set-weather", {
    title: "Weather",
    body: [
      closingButton("Roll the weather", () => play(game, "roll-weather", {}, version), { picture: "dice" }),
      field("Or choose it", select("weather", game.rulebook.weathers, game.session.weather)),
    ],
    confirm: "Set the weather",
    read: (data) => ({ weather: data.get("weather") }),
  });
}

function recordDeed(game) {
  return askAndPlay(game, "record-deed", {
    title: "Record a deed",
    body: [
      field("What the party did", textInput("description")),
      row(
        field("It earns", select("kind", ["GLORY", "NOTORIETY"])),
        field("Amount", numberInput("amount", 1, { required: true })),
      ),
    ],
    confirm: "Record",
    read: (data) => ({
      kind: data.get("kind"),
      amount: Number(data.get("amount")),
      description: data.get("description").trim() || null,
    }),
  });
}

function adjustRenown(game) {
  const changes = Object.entries(game.rule("renown.reasons").data.changes);
  const reasons = changes.map(([reason, change]) => [reason, `${sentenceCase(reason)} (${signed(change)})`]);
  return askAndPlay(game, "adjust-renown", {
    title: "Change renown",
    body: row(
      field("Whose", select("member", memberOptions(game.session.members))),
      field("Why", select("reason", reasons)),
    ),
    confirm: "Record",
    read: Object.fromEntries,
  });
}

export const fame = (game) => (game.rule("renown.reasons") ? adjustRenown(game) : recordDeed(game));

export function resolveEncounter(game) {
  const { members, pendingEvent } = game.session;
  const harm = ({ id, name }) => field(name, numberInput(`harm.${id}`, 0, { min: 0 }));
  return askAndPlay(game, "resolve-event", {
    title: "Resolve the Encounter",
    body: [
      hint(`${pendingEvent.name}. Play it out at the table, then record how it went.`),
      field("What happened", textInput("outcome", "", { placeholder: "It is dealt with." })),
      h("fieldset", h("legend", "Hit points lost"), row(members.map(harm))),
      field("Supplies won or lost (person-days)", numberInput("supplies", 0)),
    ],
    confirm: "Resolve",
    read: (data) => ({
      outcome: data.get("outcome").trim() || undefined,
      damage: members
        .map(({ id }) => ({ member: id, lethal: Number(data.get(`harm.${id}`)) }))
        .filter((injury) => injury.lethal),
      supplies: Number(data.get("supplies")),
    }),
  });
}

export function writeNote(game) {
  return askAndPlay(game, "write-note", {
    title: "Write in the journal",
    body: [
      field("Note", h("textarea", { name: "text", rows: 4, required: true })),
      checkbox("secret", "Keep it from the players", true),
    ],
    confirm: "Write",
    read: (data) => ({ text: data.get("text"), secret: data.has("secret") }),
  });
}

export function setSupplies(game) {
  return askAndPlay(game, "set-supplies", {
    title: "Set the supplies",
    body: field(
      "Person-days",
      numberInput("personDays", game.session.supplies.personDays, { min: 0, required: true }),
    ),
    confirm: "Set",
    read: (data) => ({ personDays: Number(data.get("personDays")) }),
  });
}

export function setSeason(game) {
  const body = field("Season", select("season", SEASONS, game.session.season));
  return askAndPlay(game, "set-season", {
    title: "Set the season",
    body,
    confirm: "Set",
    read: Object.fromEntries,
  });
}

export function addMember(game) {
  const body = memberFields(game.session.ruleset, BLANK_MEMBER);
  const read = () => ({ member: { ...readMemberFields(body), id: randomKey().slice(0, 10) } });
  return askAndPlay(game, "add-member", { title: "Add a member", body, confirm: "Add", read });
}

export function editMember(game, member) {
  const { version } = game.session;
  const sheet = h(
    "div",
    memberFields(game.session.ruleset, member),
    row(
      field("Hit points", numberInput("hitPoints", member.hitPoints, { required: true })),
      field("Most hit points", numberInput("maxHitPoints", member.maxHitPoints, { required: true })),
    ),
  );
  const read = () => {
    const changes = Object.entries(readMemberFields(sheet)).filter(([stat, value]) => value !== member[stat]);
    if (!changes.length) throw new Error("Nothing has been changed.");
    return { member: member.id, changes: Object.fromEntries(changes) };
  };
  const remove = closingButton("Remove from the party", () =>
    play(game, "remove-member", { member: member.id }, version),
  );
  return askAndPlay(game, "change-member", {
    title: member.name,
    body: [sheet, remove],
    confirm: "Save",
    read,
  });
}
