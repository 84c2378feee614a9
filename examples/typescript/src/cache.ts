import { InMemoryCache } from "@apollo/client";

/**
 * Apollo keys objects by `id`, but two games can each have an `ana`, and the GM sees more of a thing than a player.
 * Select `cacheKey` on whatever should be shared between queries. The rest stays under the query that read it.
 */
export function createCache(): InMemoryCache {
  return new InMemoryCache({
    dataIdFromObject: ({ cacheKey }) => (typeof cacheKey === "string" ? cacheKey : undefined),
  });
}
