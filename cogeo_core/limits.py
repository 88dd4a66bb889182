"""The sizes and ranges that cogeo accepts."""

MIN_BETA, MAX_BETA = 0.001, 1000.0
MAX_SIDE = 256
MAX_GEOMETRY_STATES = 2601
MAX_MAP_BYTES = 1_000_000
MAX_SAVED_BYTES = 50_000_000
MAX_MAP_PIXELS = 4096 * 4096
MAX_SLIP = 1.0
MIN_BUMP_COST, MAX_BUMP_COST = 0.01, 1000.0
# A geometry is three arrays of cells × cells numbers, walls included: 400 MB at this size.
MAX_GEOMETRY_CELLS = 4096
MAX_ENVIRONMENT_BETA = 1000.0
# Past this many expected steps, double precision cannot tell a cost from an infinite one.
MAX_EXPECTED_STEPS = 1e11
MAX_STATES = MAX_SIDE**2
MAX_ACTIONS = 64
# An array of names pads each to the longest: 130 MB at this length, with the most states.
MAX_NAME_LENGTH = 500
# A world is three arrays of states × actions × outcomes numbers: 240 MB at this size.
MAX_OUTCOMES = 10_000_000
MIN_COST, MAX_COST = 1e-6, 1e6
MAX_SEED = 2**32 - 1
MAX_TABLE_ROWS, MAX_TABLE_BYTES = 5_000_000, 200_000_000  # of recorded behaviour
