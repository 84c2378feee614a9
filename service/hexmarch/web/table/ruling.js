// One ruling, which opens to its dice, its modifiers and its rule.

import { fill, h } from "../ui/dom.js";
import { diceInWords, joinWithDots, signed, lowerWords, sentenceCase, withQuotes } from "../ui/words.js";

const line = (name, value, kind = "") => h(`tr${kind}`, h("th", { scope: "row" }, name), h("td", value));
const parts = (modifiers) => modifiers.map(({ name, value }) => line(name, signed(value)));

function sums(game, { rolls, check, outcome }) {
  const rolled = ({ dice, purpose, member, faces, given }) =>
    line(
      joinWithDots(
        `${diceInWords(dice)} for ${lowerWords(purpose)}`,
        member && game.nameOf(member),
        given && "real dice",
      ),
      faces.map((face) => h("span.die", face)),
    );
  const lines = [
    ...rolls.map(rolled),
    ...(check
      ? [
          parts(check.modifiers),
          line("Total", check.total, ".sum"),
          parts(check.dcModifiers),
          line("DC", check.dc, ".sum"),
        ]
      : []),
    ...(outcome
      ? [
          parts(outcome.modifiers),
          line(joinWithDots("Total", outcome.result && lowerWords(outcome.result)), outcome.total, ".sum"),
        ]
      : []),
  ];
  return lines.length > 0 && h("table", lines);
}

function citation(game, { rule, origin }) {
  return h(
    "p.citation",
    withQuotes(game.rule(rule)?.summary ?? ""),
    " ",
    h("cite", `${rule}, ${game.capabilities.origins[origin] ?? lowerWords(origin)}`),
  );
}

export function rulingItem(game, ruling) {
  const { kind, text, check, secret } = ruling;
  const reasons = h("div.reasons");
  const summary = h(
    "summary",
    h(
      "span.tags",
      h("span.eyebrow", sentenceCase(kind)),
      secret && h("span.tag", "GM only"),
      check &&
        h(
          `span.tag.${check.success ? "passed" : "failed"}`,
          `${check.success ? "✓" : "✗"} ${check.total} against ${check.dc}`,
        ),
    ),
    h("span.words", text),
  );
  const draw = () =>
    fill(
      reasons,
      sums(game, ruling),
      [ruling, ...ruling.also].map((cited) => citation(game, cited)),
    );
  const ontoggle = ({ target }) => {
    if (!target.open) return;
    draw();
    target.scrollIntoView({ block: "nearest" });
    const gone = ruling.rolls.find(({ member }) => member && !game.nameOf(member));
    if (gone) game.findName(gone.member).then(draw);
  };
  return h("details.ruling", { "data-kind": kind, ontoggle }, summary, reasons);
}
