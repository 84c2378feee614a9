import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print } from "graphql";
import { graphql, useFragment, type FragmentType } from "./gql";
import { play, url } from "./story";

const View = graphql(`fragment View on Session { day pending { action neededRolls { member } } }`);
const Create = graphql(`
  mutation Create($input: CreateSessionInput!) { createSession(input: $input) { session { id } gmToken } }
`);
const AddSeat = graphql(`mutation AddSeat($input: AddSeatInput!) { addSeat(input: $input) { token } }`);
const Read = graphql(`query Read($id: ID!) { session(id: $id) { ...View } }`);
const Forage = graphql(`
  mutation Forage($input: ForageInput!) { forage(input: $input) { session { ...View } userErrors { code } } }
`);
const Roll = graphql(`
  mutation Roll($input: GiveRollsInput!) { giveRolls(input: $input) { session { ...View } userErrors { code } } }
`);
const Camp = graphql(`
  mutation Camp($input: CampInput!) { camp(input: $input) { session { ...View } userErrors { code } } }
`);
const Journal = graphql(`
  query Journal($id: ID!) { session(id: $id) { journal { entries { rulings { rolls { member givenTotal } } } } } }
`);

let sessionId = "";

async function send<Data, Variables>(document: TypedDocumentNode<Data, Variables>, variables: Variables, token = "") {
  const reply = await fetch(`${url}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify({ query: print(document), variables }),
  });
  const { data, errors } = (await reply.json()) as { data: Data; errors?: unknown };
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}

const outcome = (payload: { session?: FragmentType<typeof View> | null; userErrors: { code: string }[] }) =>
  useFragment(View, payload.session) ?? payload.userErrors[0].code;

play({
  async create() {
    const { createSession } = await send(Create, {
      input: {
        ruleset: "spags",
        members: [{ id: "ana" }, { id: "bo" }],
        start: { col: 4, row: 7 },
        realDice: true,
        skip: ["WEATHER", "EVENTS", "DISEASE"],
      },
    });
    sessionId = createSession.session!.id;
    return createSession.gmToken!;
  },
  addSeat: async (gm, name, member) =>
    (await send(AddSeat, { input: { sessionId, name, members: [member] } }, gm)).addSeat.token!,
  read: async (token) => useFragment(View, (await send(Read, { id: sessionId }, token)).session!),
  forage: async (token) => outcome((await send(Forage, { input: { sessionId, foragers: ["ana", "bo"] } }, token)).forage),
  roll: async (token, member, total) =>
    outcome((await send(Roll, { input: { sessionId, rolls: [{ purpose: "FORAGE", member, total }] } }, token)).giveRolls),
  camp: async (token) => outcome((await send(Camp, { input: { sessionId } }, token)).camp),
  async journal(token) {
    const { entries } = (await send(Journal, { id: sessionId }, token)).session!.journal!;
    const rolls = entries.flatMap((entry) => entry.rulings).flatMap((ruling) => ruling.rolls);
    return rolls.map((roll) => `${roll.member} ${roll.givenTotal}`);
  },
});
