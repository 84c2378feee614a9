// The games that this browser can open, and naming or forgetting one.

import { addressOf, allLogins, forget, gameName, LONGEST_TITLE, remember } from "../client/logins.js";
import { forgetPicture } from "../prepare/own-picture.js";
import { gmLinkFields } from "../table/links.js";
import { field, hint, iconButton, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { joinWithDots } from "../ui/words.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `save` gets what to store in the login. */
export function askToRename(login, save) {
  const body = [
    field("Name of the game", textInput("title", gameName(login), { maxlength: LONGEST_TITLE })),
    hint("The name is kept in this browser, and in links that are copied from now on."),
  ];
  return ask("Name this game", body, "Rename", (data) => save({ title: data.get("title").trim() || null }));
}

function askToForget(login) {
  const body =
    login.role === "GM"
      ? [
          hint(
            "The game stays on the server, but only its GM link will open it again. ",
            "Any picture that you laid under its map is dropped from this browser.",
          ),
          gmLinkFields(login),
        ]
      : hint("The player link opens it again.");
  return ask(`Forget ${gameName(login)}?`, body, "Forget", async () => {
    forget(login);
    const campaign = login.campaign ?? login.id;
    const isOfCampaign = (other) => other.role === "GM" && (other.campaign ?? other.id) === campaign;
    if (!allLogins().some(isOfCampaign)) await forgetPicture(campaign);
  });
}

function listItem(login, redraw) {
  const { id, role, ruleset, day, party, openedAt } = login;
  const rename = () => askToRename(login, (facts) => remember(login, facts));
  return h(
    "li",
    h(
      "a",
      { href: addressOf(login) },
      h("strong", gameName(login)),
      h("span", joinWithDots(ruleset, day && `day ${day}`, role === "GM" ? "as GM" : "as a player")),
      h("small", joinWithDots(party, openedAt && `opened ${TIME.format(openedAt)}`, `#${id.slice(-4)}`)),
    ),
    iconButton("quill", "Rename", () => rename().then(redraw), { "data-key": `rename.${id}.${role}` }),
    iconButton("close", "Forget", () => askToForget(login).then(redraw), {
      "data-key": `forget.${id}.${role}`,
    }),
  );
}

export function gameList() {
  const section = h("section.game-list");
  const draw = () => {
    const items = allLogins().map((login) => listItem(login, draw));
    fill(section, items.length > 0 && [h("h2.section-heading", "Take up a journey"), h("ul", items)]);
  };
  draw();
  return section;
}
