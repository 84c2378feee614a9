// Reads two games through one Apollo cache, and prints what it then holds of the first.
import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { createCache } from "./dist/cache.js";

const [uri, games] = [`${process.argv[2]}/graphql`, JSON.parse(process.argv[3])];
const as = (token) => ({ headers: { Authorization: `Bearer ${token}` } });

async function play(cache, key) {
  const query = gql`query($id: ID!) { session(id: $id) { id ${key}
    members { id ${key} name }
    map { hexes { sites { id ${key} note } } ways { id ${key} name } }
  } }`;
  const mutation = gql`mutation($id: ID!) {
    changeMember(input: { sessionId: $id, member: "ana", changes: { name: "Renamed" } }) {
      session { id ${key} members { id ${key} name } }
    }
  }`;
  const client = new ApolloClient({ link: new HttpLink({ uri }), cache });
  for (const { id, token } of games) await client.query({ query, variables: { id }, context: as(token) });
  const variables = { id: games[0].id };
  const held = () => {
    const { members, map } = cache.readQuery({ query, variables }).session;
    return [members[0].name, map.hexes[0].sites[0].note, map.ways[0].name];
  };
  const before = held();
  await client.mutate({ mutation, variables, context: as(games[0].token) });
  return [before, held()];
}

const safe = await play(createCache(), "cacheKey");
console.log(JSON.stringify({ byCacheKey: safe, byId: (await play(new InMemoryCache(), ""))[0] }));
