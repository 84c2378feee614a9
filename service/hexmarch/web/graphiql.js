// Starts GraphiQL on the address that served it.

const url = new URL(location.pathname, location.href).href;

// A WebSocket carries no headers, so those that were typed go in its first message.
function fetcher(request, options) {
  const wsClient = graphqlWs.createClient({
    url: url.replace(/^http/, "ws"),
    connectionParams: options?.headers,
  });
  return GraphiQL.createFetcher({ url, wsClient, enableIncrementalDelivery: false })(request, options);
}

const defaultQuery = `# To read or play a game, put {"Authorization": "Bearer TOKEN"} under Headers.
{
  systems {
    systems {
      ruleset
      name
    }
  }
}
`;

ReactDOM.render(React.createElement(GraphiQL, { fetcher, defaultQuery }), document.getElementById("graphiql"));
