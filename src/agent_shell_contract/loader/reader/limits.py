"""What one file may hold. A format's `scale` multiplies the first three."""

FILE_BYTES = 1 << 20
# Both count a node again for each alias that repeats it.
NODES = 20_000
CHARACTERS = 4 << 20
DEPTH = 32
# Problems reported for one file.
PROBLEMS = 200
