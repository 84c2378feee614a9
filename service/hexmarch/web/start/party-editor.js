// The sheets of a new party.

import { buildFields } from "../forms/builder.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

export function partyEditor(firstSystem) {
  const list = h("ul.member-list");
  let [system, members, sheets] = [firstSystem, [], []];
  const typed = () => sheets.map((sheet) => sheet.read());
  // What was typed for another system is kept, in case the user goes back to it.
  const kept = () =>
    typed().map((sheet, index) => {
      const others = Object.entries(members[index]).filter(([key]) => !(key in system.sheet.properties));
      return { ...Object.fromEntries(others), ...sheet };
    });
  const draw = (next) => {
    members = next;
    sheets = members.map((value, index) => buildFields(system.sheet, { name: `members.${index}`, value }));
    const remove = (index) =>
      iconButton("close", "Remove", () => draw(kept().toSpliced(index, 1)), {
        disabled: members.length === 1,
      });
    fill(
      list,
      sheets.map((sheet, index) => h("li", sheet.element, remove(index))),
    );
  };
  const add = () => {
    draw([...kept(), {}]);
    list.lastChild.querySelector("input").focus();
  };
  const switchTo = (next) => {
    const sample = ({ id }) => next.sampleParty.find((member) => member.id === id);
    const party = kept().map((member) => ({ ...sample(member), ...member }));
    system = next;
    draw(party);
  };
  draw(system.sampleParty);
  return { typed, switchTo, parts: [list, button("Add a member", add, { picture: "plus" })] };
}
