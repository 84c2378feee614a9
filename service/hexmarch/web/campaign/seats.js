// The page of seats: a link of their own for each player.

import { fieldsFor } from "../actions/offer.js";
import { linkTo } from "../client/logins.js";
import { linkFields, newToken, sendOwnToken } from "../table/links.js";
import { button, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { buttons, entries, entry, offerButton } from "./parts.js";

function showLink(game, seat, token) {
  const link = linkTo({ ...game.login, id: seat.sessions[0] ?? game.session.id, role: "PLAYER", token });
  return ask(`${seat.name}'s link`, [
    hint(`Send this to ${seat.name} now: it cannot be shown again, though a new one can be made.`),
    !seat.sessions.length && hint("It opens the game once one of their characters is in a party."),
    linkFields("Seat link", link),
  ]);
}

/** Makes a seat, or a new link for one. One token serves every attempt, so a lost reply makes no second seat. */
async function askForLink(game, name, path, seat) {
  const [action, token] = [game.action(name), newToken("player")];
  const { element, read } = fieldsFor(game, action, { given: { token, ...(seat && { seat: seat.id }) } });
  const seated = await ask(action.input.title, [hint(action.hint), element], action.confirm, async () => {
    await sendOwnToken(game, path, read());
    const { seats } = await game.read("/seats");
    return seat ? seats.find(({ id }) => id === seat.id) : seats.at(-1);
  });
  if (seated) await showLink(game, seated, token);
}

export async function seatsPage(game) {
  const { seats } = await game.read("/seats");
  const linkButton = (name, path, seat) =>
    button(game.action(name).label, () => askForLink(game, name, path, seat));
  const namesOf = ({ members }) => members.map(game.nameOf).filter(Boolean).join(", ");
  const seatEntry = (seat) =>
    entry(
      seat.name,
      seat.members.length ? `Plays ${namesOf(seat) || "nobody on the roster"}` : "Watches",
      offerButton(game, "changeSeat", { given: { seat: seat.id }, value: seat }),
      linkButton("replaceSeatToken", "replace-seat-token", seat),
      offerButton(game, "revokeSeat", { given: { seat: seat.id }, about: `${seat.name}.` }),
    );
  return [
    hint("A seat is one player's own link. With real dice, each is asked for their characters' rolls."),
    entries("Seats", seats.map(seatEntry), "Nobody has a seat yet."),
    buttons(linkButton("addSeat", "add-seat")),
  ];
}
