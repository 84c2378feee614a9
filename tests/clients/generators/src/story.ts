// One day with real dice, told in the same words whichever generated client plays it.

import { createInterface } from "node:readline/promises";

export const url = process.argv[2];

export type View = {
  day: number;
  pending?: { action: string; neededRolls: { member?: string | null }[] } | null;
};

/** Each method takes the token of whoever calls it. A refusal comes back as its code. */
export interface Table {
  create(): Promise<string>;
  addSeat(gm: string, name: string, member: string): Promise<string>;
  read(token: string): Promise<View>;
  forage(token: string): Promise<View | string>;
  roll(token: string, member: string, total: number): Promise<View | string>;
  camp(token: string): Promise<View | string>;
  journal(token: string): Promise<string[]>;
}

function tell(what: string, view: View | string) {
  if (typeof view === "string") return console.log(`${what}: ${view}`);
  const waiting = view.pending?.neededRolls.map((roll) => roll.member).join(" and ") ?? "nobody";
  console.log(`${what}: day ${view.day}, waiting for ${waiting}`);
}

export async function play(table: Table) {
  const gm = await table.create();
  const [kim, lee] = [await table.addSeat(gm, "Kim", "ana"), await table.addSeat(gm, "Lee", "bo")];
  tell("Kim forages", await table.forage(kim));
  tell("Kim rolls for Bo", await table.roll(kim, "bo", 20));
  tell("Kim rolls for Ana", await table.roll(kim, "ana", 23));

  const test = createInterface({ input: process.stdin, output: process.stdout });
  await test.question("restart\n");
  test.close();

  tell("Lee looks", await table.read(lee));
  tell("Lee rolls for Bo", await table.roll(lee, "bo", 4));
  tell("Lee camps", await table.camp(lee));
  console.log(`rolled: ${(await table.journal(kim)).join(", ")}`);
}
