// Puts a refusal, which the service words for a programmer, into a GM's words.

import { capitalised } from "./words.js";

const PHRASES = [
  [/: Input should be/g, " must be"],
  [/: (String|Tuple|List) should have/g, " must have"],
  [/: Field required/g, " is needed"],
  [/ after validation/g, ""],
  [/greater than or equal to/g, "at least"],
  [/less than or equal to/g, "at most"],
  [/a valid integer[^.]*/g, "a whole number"],
  [/This token does not open this session/g, "This link does not open the game"],
  [/This seat is not.* no session for now/g, "None of your characters is in a party just now"],
  [/This seat is not with this party\..*/g, "Your characters are no longer with this one."],
  [/ Play goes on in the session .*/g, ""],
  [/There is no session with this id/g, "This server has no such game. It may have been deleted"],
  [/The session is only at version.*/g, "The server has an older state of this game. Reload the page."],
  [/Read the session again/g, "Reload the page"],
  [/(?<=not a saved game\.) Read it with.*/g, " Press “Use your own map and party”."],
  [/(?<=not a saved game,) use .*/g, " press “Use your own map and party”."],
  [/GM's token/g, "GM"],
  [/use that party's session/g, "switch to that party"],
  [/in that party's session/g, "at that party's table"],
  [/This session\b/g, "This game"],
  [/\b([Ss])end (?=`)/g, (_, first) => (first === "S" ? "Choose " : "choose ")],
  [/: give them with `giveRolls`.*/g, "."],
];

const spoken = (name) => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** "members.2.level" becomes "Member 3, level". */
function pathInWords(path, labels) {
  const parts = path.split(".");
  const words = parts.map((part, index) => {
    if (/^\d+$/.test(part)) return ` ${Number(part) + 1}`;
    const isList = /^\d+$/.test(parts[index + 1]);
    return `, ${isList ? spoken(part).replace(/s$/, "") : (labels.get(part)?.toLowerCase() ?? spoken(part))}`;
  });
  return capitalised(words.join("").slice(2));
}

/** `labels` has the words that the page shows for the names of actions and fields. */
export function inPlainWords(message, labels = new Map()) {
  const located = message.replace(/^[a-z]\w*(\.\w+)*(?=: )/, (path) => pathInWords(path, labels));
  return PHRASES.reduce((text, [phrase, plain]) => text.replace(phrase, plain), located)
    .replace(/`([a-z][A-Za-z]*)`/g, (_, name) => (labels.has(name) ? `“${labels.get(name)}”` : spoken(name)))
    .replace(/\b[a-z]+[A-Z]\w*/g, (name) => (labels.has(name) ? `“${labels.get(name)}”` : name))
    .replaceAll("`", "");
}
