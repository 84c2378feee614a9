// Starts GraphiQL on the address that served it.

import {
  createClient,
  createElement,
  createGraphiQLFetcher,
  createRoot,
  GraphiQL,
} from "./vendor/graphiql.js";

const url = new URL(location.pathname, location.href).href;

// A WebSocket carries no headers, so those that were typed go in its first message.
function fetcher(request, options) {
  const wsClient = createClient({
    url: url.replace(/^http/, "ws"),
    connectionParams: options?.headers,
  });
  return createGraphiQLFetcher({ url, wsClient, enableIncrementalDelivery: false })(request, options);
}

const defaultQuery = `# To read or play a game, put this under Headers:
# {"Authorization": "Bearer TOKEN"}
{
  systems {
    systems {
      ruleset
      name
    }
  }
}
`;

createRoot(document.getElementById("graphiql")).render(createElement(GraphiQL, { fetcher, defaultQuery }));
