schema: schema.graphql
documents: src/graphql-day.ts
generates:
  src/gql/:
    preset: client
