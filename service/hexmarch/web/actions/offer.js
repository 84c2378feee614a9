// Offers any action that `capabilities` describes: its button, and the form behind it.

import { addressOf } from "../client/logins.js";
import { buildFields } from "../forms/builder.js";
import { keeping, reworded } from "../forms/rewording.js";
import { houseRules } from "../prepare/house-rules.js";
import { button, hint } from "../ui/controls.js";
import { closingButton } from "../ui/dialog.js";
import { withProgress } from "../ui/feedback.js";
import { PICK_LISTS } from "./pick-lists.js";
import { askAndPlay, play } from "./play.js";

const restName = (name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** The GM may name anyone, and the party only those who can act. */
function formContext(game, action) {
  const { session, capabilities, chosenHex: hex } = game;
  return { session, hex, day: capabilities.day, members: action.gmOnly ? session.members : game.able };
}

/**
 * An action's fields. `given` is input that is settled, and so is not asked for. `value` is what the fields start
 * with, and `needed` names optional ones that must be filled in this time. `wording` is as `reworded` takes it.
 */
export function fieldsFor(game, action, { given = {}, value, needed = [], wording = {} } = {}) {
  const asked = keeping(reworded(action.input, wording), (key) => !(key in given));
  const schema = { ...asked, required: [...(asked.required ?? []), ...needed] };
  const { element, read } = buildFields(schema, { value, context: formContext(game, action) });
  return { element, read: () => ({ ...read(), ...given }) };
}

/** Whether the action could be played now, as far as the page can tell. */
export function isOpen(game, { name, conditional, takesTime, input }) {
  const { pendingEvent, pending, date } = game.session;
  const hasNoChoice = (key) => (input.properties[key].items ?? input.properties[key]).enum?.length === 0;
  if (input.required?.some(hasNoChoice) || (name === "setSeason" && date)) return false;
  // A roll that has been given stands, so players cannot turn to something else.
  if (takesTime && !game.isGm && pending?.keptRolls.length) return false;
  return conditional ? game.allows(name) : !(takesTime && pendingEvent);
}

/** Asks for an action's input, and plays it. `about` heads the form's hint. */
export function offer(game, name, about, options) {
  // Sent with no input, `camp` takes up the camp that is under way.
  if (name === "camp" && game.session.camped) return play(game, name);
  if (name === "setHouseRules") return houseRules(game);
  if (name === "editMap") return (location.hash = `${addressOf(game.login)}&prepare`);
  if (name === "setCalendar" && !game.session.date)
    return offerForm(game, name, { needed: ["calendar"], given: { remove: false } });
  if (name in PICK_LISTS && !options?.given)
    return withProgress(PICK_LISTS[name](game)).then((list) => offerForm(game, name, list));
  return offerForm(game, name, { about, ...options });
}

/** Besides the options of `fieldsFor`, it takes other words for the `title` and the `confirm` button. */
export function offerForm(game, name, { about, title, confirm, ...options } = {}) {
  const [action, { version }] = [game.action(name), game.session];
  const { element, read } = fieldsFor(game, action, options);
  const alternative = (other) =>
    closingButton(other.label, () => play(game, restName(other.name), {}, version), { picture: other.icon });
  const body = [
    (about || action.hint) && hint([about, action.hint].join(" ").trim()),
    action.alternatives.map(game.action).filter(Boolean).map(alternative),
    element,
  ];
  return askAndPlay(game, restName(name), {
    title: title ?? action.input.title,
    body,
    confirm: confirm ?? action.confirm,
    read,
  });
}

/** The buttons of those actions with this placement. `make` is `button` or the like. */
export function actionButtons(game, placement, make = button) {
  const offered = game.capabilities.actions.filter((action) => action.placement === placement);
  const buttonFor = (action) =>
    make(action.label, () => offer(game, action.name), {
      picture: action.icon ?? "hex",
      disabled: !isOpen(game, action),
    });
  return {
    party: offered.filter((action) => !action.gmOnly).map(buttonFor),
    gm: offered.filter((action) => action.gmOnly).map(buttonFor),
  };
}

export function editMember(game, member) {
  const [action, { version }] = [game.action("changeMember"), game.session];
  const options = { value: member, context: formContext(game, action) };
  const sheet = buildFields(action.input.properties.changes, options);
  const before = sheet.read();
  const read = () => {
    const differs = ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]);
    const changes = Object.entries(sheet.read()).filter(differs);
    if (!changes.length) throw new Error("Nothing has been changed.");
    return { member: member.id, changes: Object.fromEntries(changes) };
  };
  const remove = closingButton(game.action("removeMember").label, () =>
    play(game, "remove-member", { member: member.id }, version),
  );
  const body = [sheet.element, remove];
  return askAndPlay(game, "change-member", { title: member.name, body, confirm: action.confirm, read });
}
