"""`asc`'s side of the adapter protocol: starting adapters, asking them, and ending them."""
