"""What one fixture file may hold. The schema bounds the number of steps."""

FILE_BYTES = 1 << 20
DEPTH = 32
# Both count a node again for each alias that repeats it.
NODES = 20_000
CHARACTERS = 4 << 20
# What all the `${{ name }}` of a fixture's `values` may add up to.
GENERATED_BYTES = 32 << 20
# Faults reported for one file.
FAULTS = 200
