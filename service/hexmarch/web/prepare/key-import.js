// Lays a hex key over a running game's map, after showing what that would change.

import { importReport, part } from "../start/import-report.js";
import { terrainWordFields } from "../start/terrain-words.js";
import { checkbox, filePicker, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { counted, joinWithDots, label, sentenceCase } from "../ui/words.js";
import { coordinatesField, keyFile } from "./key-file.js";

const REMOVING = "In its hexes, remove the sites and notes that the key no longer has";

function inWords({ hex, what, before, after }) {
  const change = before ? `“${before}” ${after ? `becomes “${after}”` : "is removed"}` : after;
  return joinWithDots(hex && label(hex), sentenceCase(what), change);
}

const outcome = ({ changes, changeCount, report }, name) => [
  h("h3", changeCount ? `${counted(changeCount, "change")} to make` : "The map already has all of this"),
  part("Changes", changes.map(inWords)),
  importReport(report, null, name),
];

export function importKey(game) {
  const shown = h("div.report", { "aria-live": "polite" });
  let file, trial;
  let terrainWords = [];
  const dryRun = async () => {
    const hexKey = await keyFile(file, numbering.control.value, terrainWords);
    const input = { hexKey, removeUnlisted: removing.control.checked };
    const options = { method: "POST", json: { ...input, dryRun: true } };
    return { input, ...(await withProgress(game.read("/import-key", {}, options))) };
  };
  const tryOut = async (next = file) => {
    if (!(file = next)) return;
    fill(shown, hint(`Reading ${file.name}…`));
    const mine = (trial = dryRun());
    const parts = await mine.then(
      (result) => [
        outcome(result, next.name),
        terrainWordFields([result.report], game.rulebook.terrains, terrainWords, reread),
      ],
      (error) => h("p.problem", `${next.name}: ${error.message}`),
    );
    if (mine === trial) fill(shown, parts);
  };
  const reread = (words) => ((terrainWords = words), tryOut());
  const numbering = coordinatesField("", () => tryOut());
  const removing = checkbox("removeUnlisted", REMOVING, false, { onchange: () => tryOut() });
  const submit = async (_, cancelled) => {
    if (!trial) throw new Error("Choose a file first.");
    const { input, session } = await trial;
    // This takes no dice, so it does not go through `act`.
    game.outbox.add("import-key", { ...input, expectedVersion: session.version });
    cancelled.addEventListener("abort", () => game.outbox.cancel());
    await game.deliver().catch(async (error) => {
      if (error.code === "VERSION_CONFLICT") await tryOut();
      throw error;
    });
  };
  const words = [icon("quill"), h("strong", "Drop a hex key here, or choose one")];
  const body = [
    hint("A sheet, Markdown or a zip of notes. You see the changes first, and one undo takes them back."),
    filePicker(".drop", words, tryOut),
    numbering,
    removing,
    shown,
  ];
  return ask("Import a hex key", body, "Make these changes", submit);
}
