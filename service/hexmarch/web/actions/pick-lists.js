// Lists to pick from, for the actions that take a site or a happening. `capabilities` leaves these out, as a
// campaign can have any number of them. Each resolves to options for `offerForm`, or throws if there is no choice.

import { Problem } from "../client/http.js";
import { choices } from "../forms/rewording.js";
import { hexOf, joinWithDots, label } from "../ui/words.js";

const SITES_WITHIN_HEXES = 25;

async function siteList(game, isWanted, noun) {
  const { chosenHex, session } = game;
  const centre = chosenHex ? hexOf(chosenHex) : (session.truePosition ?? session.position);
  const { hexes } = await game.readMapAround(centre, { reach: SITES_WITHIN_HEXES });
  const distance = ({ col, row }) => Math.hypot(col - centre.col, row - centre.row);
  const sites = hexes
    .sort((one, other) => distance(one) - distance(other))
    .flatMap((hex) =>
      hex.sites
        .filter(isWanted)
        .map(({ id, name, cleared }) => [id, joinWithDots(name, label(hex), cleared && "cleared")]),
    );
  const [near, elsewhere] = [`near ${label(centre)}`, "To look elsewhere, pick a hex on the map first."];
  if (!sites.length) throw new Problem({ detail: `There are no ${noun} ${near}. ${elsewhere}` });
  return {
    about: `These are the ${noun} ${near}, nearest first. ${elsewhere}`,
    given: { hex: undefined },
    wording: { site: { title: "Site", ...choices(sites) } },
  };
}

async function happeningList(game) {
  const { happenings } = await game.read("/schedule");
  if (!happenings.length) throw new Problem({ detail: "Nothing is scheduled." });
  const pairs = happenings.map(({ id, name, dueOn, dueOnDay }) => [
    id,
    joinWithDots(name, dueOn?.text ?? (dueOnDay === null ? "past" : `day ${dueOnDay}`)),
  ]);
  return { wording: { happening: { title: "Happening", ...choices(pairs) } } };
}

export const PICK_LISTS = {
  revealSite: (game) => siteList(game, (site) => site.hidden, "hidden sites"),
  clearSite: (game) => siteList(game, () => true, "sites"),
  cancelHappening: happeningList,
};
