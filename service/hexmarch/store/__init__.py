"""Where campaigns are kept: a handful of operations on opaque bytes."""
