"""The constants that choose between ways of mining. None of them changes a result.

Times are nanoseconds on one core of DuckDB, and only their ratios matter. Modules read these as
`tuning.NAME`, so a test or a benchmark may set one to force a way.
"""

# Gathering

# Below this many lines every way is quick: all items are counted, and nothing is probed.
MANY_LINES = 2_000_000
# Counting the baskets on their own costs what gathering a tenth of the lines does.
FLOOR_PAYS_BELOW = 0.9
# Baskets are counted as bits if their ids are on average closer together than this.
DENSE_IDS = 8
# Bits are cheaper to gather than lists, once the 63 commonest items have this share of the lines.
HEAD_SHARE = 0.6
# The lines are scattered if so many of the first ones belong to different baskets.
FIRST_LINES = 20_000
SCATTERED = 0.8
# Up to this length, keeping each item's first place in a list costs less than hashing the list.
SHORT_LIST = 200
# A line's bytes include its share of a basket's. Above a floor, few lines of a basket are left.
BYTES_PER_LINE = 48
BYTES_PER_BASKET = 100
LINES_PER_BASKET = 5
# Beyond this, a larger slice only costs page faults.
LARGEST_GATHER = 32_000_000 * BYTES_PER_LINE
# Lines that become bits touch less memory, and scattered ones are read again for each slice.
LARGER_GATHER = 2

# Trimming

# A basket of more items than this has half a million pairs, and may be set aside as a giant.
LONG_BASKET = 1000
# With this share of the gathered lines frequent, it is cheapest to leave the others in.
NEARLY_ALL = 0.95
# Merging equal baskets pays for itself, and for summing weights, once at most this share differ.
MUCH_ALIKE = 0.2
# A basket of fewer items is paired sooner than it is sorted and merged.
WORTH_MERGING = 6

# Pairs

PER_ARRAY_PAIR = 8
PER_HASHED_PAIR = 100
# Each cell is cleared, merged between the threads and scanned, used or not.
PER_CELL = 20
# An array of over 2**CACHED_BITS cells misses the cache, by this much a pair for each further bit.
CACHED_BITS = 21
PER_BIT_PAST_CACHE = 4
PER_LINE_READ = 20
BYTES_PER_CELL = 25
BYTES_PER_HASHED_PAIR = 40
LARGEST_ARRAY_BITS = 24
# Each array reads the baskets again.
MOST_ARRAYS = 64
LARGEST_HASH_TABLE = 2_000_000_000
# An array this small costs nothing, however few the pairs.
SMALL_ARRAY = 2**14
# A square array spares the sort. It pays with so many pairs a cell, and more if it is larger.
PAIRS_PER_CELL = 3
CACHED_SQUARE = 2**22
# The longest baskets, with this share of the lines, may be paired after the others. By then
# an item under so many times the threshold is mostly known to be in no frequent pair.
LATE_SHARE = 0.35
HOPELESS_BELOW = 2
PER_LATE_LINE = 30
PER_LATE_CELL = 100
LATE_SETUP = 40_000_000
# A hash filter works if an average shared cell stays this far below the threshold.
FILTER_LOAD = 0.6
# The pairs are estimated for this many runs of roots.
RUNS = 2048

# Pairs in long numbers, as measured on PostgreSQL

# A number has so many fields for each partner that a line has on average, within these bounds.
FIELDS_PER_PARTNER = 48
MOST_FIELDS = 2048
# The fields of all roots together: each is held in memory, and read once.
CELLS_PER_LINE = 4
MOST_CELLS = 16_000_000
# Rare items share fields if each then takes this many items, and fills this share of the threshold.
ITEMS_PER_FIELD = 8
FIELD_LOAD = 0.7
# There are then this many exact fields, and at least as many shared ones.
FEW_FIELDS = 64
# The other pairs are stacked in memory if each possible one occurs so often, this many at a time.
STACKS_PAY_FROM = 20
PAIRS_PER_BATCH = 20_000_000

# Projecting and packing

# Transposing masks takes a long statement, which costs this much to plan and start.
MASK_SETUP = 150_000_000
MASK_PER_LINE = 35
MASK_PER_BASKET_WORD = 50
MASK_PER_ROOT_WORD = 7
LIST_SETUP = 30_000_000
LIST_PER_LINE = 12
LIST_PER_ROOT = 150
LIST_PER_PAIR = 11
# On PostgreSQL, a mask is a bit string, and a list is filtered by a subquery.
STRING_PER_WORD = 2
STRING_PER_ROOT_WORD = 15
SUBQUERY_PER_LINE = 130
SUBQUERY_PER_ITEM = 100
# The widths that a mask may have. With 0, every root is projected to lists.
MASK_WORDS = range(25)
# The roots' sets of partners take this many bits in all, or so many a partner if that is more.
PARTNER_BITS = 2**26
BITS_PER_PARTNER = 64
BYTES_PER_LIST_ROW = 250
BYTES_PER_MASK_ROW = 80
BYTES_PER_MASK_WORD = 32
# Larger slices merge better, but by less and less.
LARGEST_PROJECTION = 1_500_000_000
# A first guess at how many lines give one merged row. Later slices go by the last one's size:
# they aim at this share of the room, and grow by this factor at most.
LINES_PER_ROW = 7
SLICE_FILL = 0.9
SLICE_GROWTH = 4

# Passes 3 and on

# Narrower blocks take more joins, and wider ones more padding.
BLOCK_WORDS = 8
# The bits of a weight's digit. Smaller digits leave more blocks half empty; larger take more bits.
DIGIT_BITS = 2
# A hashed block's size besides its words, and room for the join's other side.
BYTES_PER_BLOCK = 64
JOIN_OVERHEAD = 2
BYTES_PER_CANDIDATE_ITEM = 40
# Even with memory to spare, so that an exploding pass is refused before it ends.
LARGEST_CANDIDATES = 2_000_000_000

# The algorithms of 1994

BYTES_PER_HASHED_ROW = 80
BYTES_PER_ENTRY = 32
# Small hash tables are faster, whatever the memory.
LARGEST_SCAN = 500_000_000
# What AprioriHybrid may assume of an engine that does not say how much memory it has.
ASSUMED_MEMORY = 1_000_000_000

# Recounting

# A unit of no more items than this is never split.
NARROW_UNIT = 16
# The most bits in a basket's signature. Beyond that, items share them.
MOST_FLAGS = 2047
# What one more tier costs, counted in tests of an empty slot: for each line, and to start.
TIER_PER_LINE = 5
TIER_SETUP = 2_000_000
# Even with memory to spare, small slices are quicker, until there are so many that finding
# each one's lines takes a copy of them.
CACHED_LINES = 2_000_000
FEW_SLICES = 5
# Adding up the amounts of equal baskets pays once at most this share of a sample differ.
AMOUNTS_ALIKE = 0.5
SAMPLED_BASKETS = 4096
BYTES_PER_RECOUNTED_LINE = 120
BYTES_PER_RECOUNTED_ITEM = 100
