import { createHash } from "node:crypto";
import { ApolloClient, ApolloLink, HttpLink } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { RetryLink } from "@apollo/client/link/retry";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { createCache } from "./cache.js";

/** A client that speaks with one token or API key, given as `headers`. */
export function connect(address: string, headers: Record<string, string>): ApolloClient {
  const uri = `${address}/graphql`;
  const http = ApolloLink.from([
    // Only an idempotency key makes it safe to send a mutation again.
    new RetryLink({ attempts: { retryIf: (_, { variables }) => Boolean(variables.input?.idempotencyKey) } }),
    new PersistedQueryLink({ sha256: (query) => createHash("sha256").update(query).digest("hex") }),
    new HttpLink({ uri, headers }),
  ]);
  const socket = new GraphQLWsLink(
    createClient({
      url: uri.replace(/^http/, "ws"),
      connectionParams: headers,
      webSocketImpl: WebSocket, // Leave this out in a browser.
      shouldRetry: () => true,
    }),
  );
  return new ApolloClient({
    link: ApolloLink.split(({ operationType }) => operationType === "subscription", socket, http),
    cache: createCache(),
  });
}
