"""The rule systems, a folder each. Only `registry` imports them."""
