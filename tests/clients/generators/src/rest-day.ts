import createClient from "openapi-fetch";
import type { components, paths } from "./rest-types";
import { play, url } from "./story";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: url });
const path = { id: "" };
const as = (token: string) => ({ params: { path }, headers: { Authorization: `Bearer ${token}` } });
const outcome = (reply: { data?: { session: Schemas["Session"] }; error?: Schemas["Problem"] | string }) =>
  reply.data?.session ?? (reply.error as Schemas["Problem"]).code;

// Each body has only the fields that it needs, so this compiles only while those with defaults are optional.
play({
  async create() {
    const { data } = await api.POST("/v1/sessions", {
      body: {
        ruleset: "spags",
        members: [{ id: "ana" }, { id: "bo" }],
        start: { col: 4, row: 7 },
        realDice: true,
        skip: ["WEATHER", "EVENTS", "DISEASE"],
      },
    });
    path.id = data!.session.id;
    return data!.gmToken;
  },
  addSeat: async (gm, name, member) =>
    (await api.POST("/v1/sessions/{id}/add-seat", { ...as(gm), body: { name, members: [member] } })).data!.token,
  read: async (token) => (await api.GET("/v1/sessions/{id}", as(token))).data!,
  forage: async (token) =>
    outcome(await api.POST("/v1/sessions/{id}/forage", { ...as(token), body: { foragers: ["ana", "bo"] } })),
  roll: async (token, member, total) =>
    outcome(
      await api.POST("/v1/sessions/{id}/give-rolls", {
        ...as(token),
        body: { rolls: [{ purpose: "FORAGE", member, total }] },
      }),
    ),
  camp: async (token) => outcome(await api.POST("/v1/sessions/{id}/camp", { ...as(token), body: {} })),
  async journal(token) {
    const { entries } = (await api.GET("/v1/sessions/{id}/journal", as(token))).data!;
    const rolls = entries.flatMap((entry) => entry.rulings).flatMap((ruling) => ruling.rolls);
    return rolls.map((roll) => `${roll.member} ${roll.givenTotal}`);
  },
});
