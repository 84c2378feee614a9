"""The type of each rule in `rules.toml`. A key has a default only if rulesets were stored before it existed."""
