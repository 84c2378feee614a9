// Creates a game, travels, retries, meets a refusal, and watches it all as a player.
import { distinct, lastValueFrom, map, take, toArray } from "rxjs";
import { connect } from "./client.js";
import type { TravelInput } from "./generated/graphql.js";
import { CREATE_SESSION, TRAVEL, UPDATES } from "./operations.js";

const address = process.env.HEXMARCH_URL ?? "http://127.0.0.1:8000";
const apiKey = process.env.HEXMARCH_API_KEY;

const created = await connect(address, apiKey ? { "X-API-Key": apiKey } : {}).mutate({
  mutation: CREATE_SESSION,
  variables: {
    input: {
      ruleset: "spags",
      members: [{ id: "ana", name: "Ana", survival: 6 }],
      skip: ["WEATHER", "NAVIGATION", "EVENTS"],
      map: { layout: "EVEN_Q", hexes: [1, 2, 3].map((row) => ({ col: 1, row, terrain: "grassland" })) },
    },
  },
});
const { session, gmToken, playerToken, userErrors } = created.data!.createSession;
if (!session) throw new Error(userErrors[0].message);
const sessionId = session.id;
console.log(`created: version ${session.version}`);

const gm = connect(address, { Authorization: `Bearer ${gmToken}` });
const player = connect(address, { Authorization: `Bearer ${playerToken}` });

const nextTwoUpdates = lastValueFrom(
  player.subscribe({ query: UPDATES, variables: { sessionId, after: session.version } }).pipe(
    map(({ data, error }) => {
      if (!data) throw error;
      return data.updates;
    }),
    // graphql-ws reconnects with the `after` that it began with, so versions can come twice.
    distinct((update) => update.version),
    take(2),
    toArray(),
  ),
);

async function travel(label: string, input: Omit<TravelInput, "sessionId">) {
  const { data } = await gm.mutate({ mutation: TRAVEL, variables: { input: { sessionId, ...input } } });
  const { session, stoppedBecause, userErrors } = data!.travel;
  for (const { code, field } of userErrors) console.log(`${label}: ${code} at ${field}`);
  if (session) {
    const { col, row } = session.position;
    console.log(`${label}: ${stoppedBecause} at ${col},${row}, version ${session.version}`);
  }
}

const step = { path: [{ col: 1, row: 2 }], idempotencyKey: crypto.randomUUID() };
await travel("travelled", step);
await travel("retried", step);
await travel("refused", { path: [{ col: 1, row: 9 }], idempotencyKey: crypto.randomUUID() });
await travel("travelled", { to: { col: 1, row: 3 }, idempotencyKey: crypto.randomUUID() });

for (const { version, rulings } of await nextTwoUpdates) {
  for (const { kind, hex } of rulings) {
    if (kind === "MOVE" && hex) console.log(`player saw: ${hex.col},${hex.row}, version ${version}`);
  }
}
