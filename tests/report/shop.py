"""A small shop with codes, names, aisles, two stores and two weeks."""

PRODUCTS = {
    "85123A": ("Ham", "Deli"),
    "20725": ("Smoked ham", "Deli"),
    "30001": ("Shampoo", "Care"),
    "30002": ("Soap", "Care"),
    "40001": ("Rye", "Bakery"),
    "50001": ("Mustard", "Deli"),
    "60001": ("Milk", "Dairy"),
}
CODES = {name: code for code, (name, _) in PRODUCTS.items()}
# 500 baskets: (store, week, names, how many)
_SALES = [
    ("North", 1, ["Shampoo", "Soap"], 40),
    ("South", 2, ["Shampoo", "Soap"], 40),
    ("North", 1, ["Ham", "Rye"], 36),
    ("North", 1, ["Ham"], 4),
    ("South", 2, ["Ham", "Rye"], 12),
    ("South", 2, ["Ham"], 28),
    ("North", 2, ["Smoked ham", "Mustard"], 2),
    ("North", 2, ["Smoked ham"], 6),
    ("North", 2, ["Mustard"], 14),
    ("North", 1, ["Milk"], 198),
    ("South", 2, ["Milk"], 120),
]
BASKETS = [(store, week, names) for store, week, names, times in _SALES for _ in range(times)]


def mined(site, **options):
    columns = {"tid": "INTEGER", "week": "INTEGER", "buyer": "INTEGER"}
    columns |= dict.fromkeys(["store", "item", "name", "aisle"], "TEXT")
    rows = [
        (tid, week, tid % 7, store, CODES[name], *PRODUCTS[CODES[name]])
        for tid, (store, week, names) in enumerate(BASKETS)
        for name in names
    ]
    site.create("sales", columns, rows)
    usual = {"min_count": 2, "min_confidence": 0.1, "label": "name", "category": "aisle"}
    return site.mine(transaction="tid", item="item", **usual | options)
