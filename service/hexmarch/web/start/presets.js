// What a new game can start from. `stats` is the part of a character sheet that the system reads.

export const SYSTEMS = [
  {
    ruleset: "spags",
    name: "SPAGS",
    family: "For Pathfinder",
    blurb: "Six periods to the day. Rivers to portage, weather to endure, and a real chance of getting lost.",
    stats: ["level", "survival", "perception", "fortitude", "reflex", "constitution"],
  },
  {
    ruleset: "western_reaches",
    name: "Western Reaches",
    family: "For Shadowdark",
    blurb: "Eight steps from dawn to dark. Walk, ride or sail into the fog, count rations, and earn renown.",
    stats: ["level", "constitution", "intelligence", "charisma"],
  },
];

export const statsOf = (ruleset) =>
  (SYSTEMS.find((system) => system.ruleset === ruleset) ?? SYSTEMS[0]).stats;

export const BLANK_MEMBER = {
  name: "",
  level: 1,
  survival: 0,
  perception: 0,
  fortitude: 0,
  reflex: 0,
  constitution: 10,
  intelligence: 10,
  charisma: 10,
};

const adventurer = (name, sheet) => ({ ...BLANK_MEMBER, id: name.toLowerCase(), name, level: 3, ...sheet });

export const READY_PARTY = [
  adventurer("Isolde", {
    survival: 8,
    perception: 7,
    fortitude: 4,
    reflex: 5,
    constitution: 12,
    intelligence: 13,
  }),
  adventurer("Bram", { survival: 4, perception: 2, fortitude: 6, reflex: 2, constitution: 16, charisma: 12 }),
  adventurer("Oriel", { survival: 2, perception: 4, fortitude: 1, reflex: 3, intelligence: 17 }),
  adventurer("Tamsin", {
    survival: 3,
    perception: 6,
    fortitude: 2,
    reflex: 6,
    constitution: 12,
    charisma: 16,
  }),
];
