"""The Western Reaches: a travelling day in eight steps, and renown, for Shadowdark."""
