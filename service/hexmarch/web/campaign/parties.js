// The pages of the parties, and of the roster with its bench.

import { editMember } from "../actions/offer.js";
import { addressOf, forget, remember } from "../client/logins.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/feedback.js";
import { counted, joinWithDots, label } from "../ui/words.js";
import { buttons, entries, entry, heading, offerButton } from "./parts.js";

/** The GM's token opens every party, and each has a login of its own. */
function loginFor(game, id, facts) {
  const { token, title, name, ruleset, hasSeenGmLink } = game.login;
  return remember({ id, role: "GM" }, { token, title, name, ruleset, hasSeenGmLink, ...facts });
}

const switchTo = (game, id) => (location.hash = addressOf(loginFor(game, id)));

function otherPartyButtons(game, party) {
  const given = { party: party.id };
  const ended = ({ waiting }) => {
    if (!waiting) return forget({ id: party.id, role: "GM" });
    toast("The wait for the other party was broken off. Settle that, and then merge again.");
    if (waiting !== game.session.id) switchTo(game, waiting);
  };
  const hexOfParty = ({ truePosition, position }) => label(truePosition ?? position);
  const options = { given, about: `${party.name}.`, then: ended };
  return [
    button("Switch to", () => switchTo(game, party.id), { class: "primary" }),
    offerButton(game, "mergeParty", {
      ...options,
      given: { ...given, rolls: [] },
      disabled: hexOfParty(party) !== hexOfParty(game.session),
    }),
    offerButton(game, "disbandParty", options),
  ];
}

export function partiesPage(game) {
  const { parties, roster } = game.campaign;
  const own = parties.find((party) => party.id === game.session.id);
  const partyEntry = (party) =>
    entry(
      party === own ? `${party.name} (at the table)` : party.name,
      joinWithDots(
        roster.flatMap((each) => (each.party === party.id ? each.name : [])).join(", "),
        `day ${party.day}`,
        `at ${label(party.truePosition ?? party.position)}`,
        counted(party.personDays, "person-day"),
        party.sharesMap && "shares its map",
      ),
      party === own
        ? offerButton(game, "nameParty", { value: { name: own.name } })
        : otherPartyButtons(game, party),
    );
  const keepToken = ({ newSession, playerToken }) => loginFor(game, newSession.id, { playerToken });
  const formed = { value: { members: [] }, then: keepToken };
  return [
    entries("Parties", parties.map(partyEntry)),
    buttons(
      offerButton(game, "splitParty", { ...formed, disabled: own.members.length < 2 }),
      offerButton(game, "addParty", formed),
      offerButton(game, "shareMaps", { disabled: parties.length < 2 }),
      own.sharesMap && offerButton(game, "stopSharingMaps"),
    ),
  ];
}

export function rosterPage(game) {
  const { parties, roster } = game.campaign;
  const here = game.session.members.map((member) => member.id);
  const character = (member) =>
    entry(
      member.name,
      `Level ${member.level} · ${member.hitPoints}/${member.maxHitPoints} hit points`,
      (!member.party || here.includes(member.id)) && button("Edit", () => editMember(game, member)),
    );
  const group = ({ id, name }) => [
    heading(name),
    entries(name, roster.filter((each) => each.party === id).map(character), "Nobody is sitting out."),
  ];
  return [
    buttons(offerButton(game, "setParty", { value: { members: here } }), offerButton(game, "addMember")),
    [...parties, { id: null, name: "The bench" }].map(group),
  ];
}
