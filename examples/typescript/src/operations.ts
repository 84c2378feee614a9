// `npm run build` checks these against schema.graphql, and generates their types.
import { graphql } from "./generated/index.js";

export const CREATE_SESSION = graphql(`
  mutation CreateSession($input: CreateSessionInput!) {
    createSession(input: $input) {
      session { cacheKey id version }
      gmToken
      playerToken
      userErrors { code message field }
    }
  }
`);

export const TRAVEL = graphql(`
  mutation Travel($input: TravelInput!) {
    travel(input: $input) {
      session { cacheKey id version position { col row } }
      stoppedBecause
      userErrors { code message field }
    }
  }
`);

export const UPDATES = graphql(`
  subscription Updates($sessionId: ID!, $after: Int!) {
    updates(sessionId: $sessionId, after: $after) {
      version
      rulings { kind hex { col row } }
    }
  }
`);
