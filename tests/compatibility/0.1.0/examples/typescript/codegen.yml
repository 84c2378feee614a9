schema: ../../schema.graphql
documents: src/operations.ts
importExtension: .js
generates:
  src/generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      useTypeImports: true
      scalars:
        JSON: unknown
