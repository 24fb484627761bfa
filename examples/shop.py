"""Make an example grocery shop in a DuckDB file: python examples/shop.py [FILE | --export]

    sales(order_id, store, sold_at, product, quantity, revenue, customer)    a till line
    products(product, category, department)

The data is made up, and the same every time. A customer comes with a mission or two, such as
tacos or baking, and picks up some staples and odd items on the way. Each store has its own mix
of missions. Large orders tend to need a carrier bag.
"""

import argparse
import csv
import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import duckdb

SEED = 1994
OPENING = datetime(2025, 1, 1, 8)
DAYS = 181
CUSTOMERS = 3000
BAG = "Carrier bag"
# The comment by which a second run knows the tables of the first.
MARK = "Made by sqlapriori's examples/shop.py"

# department -> category -> product -> price
SHELVES = {
    "Produce": {
        "Fruit": {
            "Bananas": 1.15, "Apples": 2.10, "Oranges": 2.25, "Grapes": 2.40, "Lemons": 0.95,
            "Limes": 0.90, "Strawberries": 2.95, "Blueberries": 2.60, "Avocados": 1.95,
        },
        "Vegetables": {
            "Potatoes": 1.65, "Onions": 1.05, "Carrots": 0.70, "Broccoli": 0.90, "Garlic": 0.45,
            "Mushrooms": 1.30, "Peppers": 1.80, "Spinach": 1.50,
        },
        "Salad": {"Tomatoes": 1.45, "Cucumber": 0.90, "Lettuce": 0.95, "Fresh basil": 0.85},
    },
    "Dairy": {
        "Milk and cream": {
            "Whole milk": 1.55, "Skimmed milk": 1.50, "Oat milk": 1.90, "Double cream": 1.45,
            "Sour cream": 1.10,
        },
        "Cheese": {
            "Cheddar": 3.40, "Parmesan": 3.75, "Mozzarella": 1.25, "Brie": 2.60, "Feta": 2.15,
            "Cream cheese": 1.70,
        },
        "Butter and eggs": {"Butter": 2.20, "Eggs": 2.45},
        "Yogurt": {"Greek yogurt": 1.85, "Fruit yogurt": 1.60},
    },
    "Meat and fish": {
        "Meat": {
            "Minced beef": 4.30, "Chicken breasts": 4.95, "Whole chicken": 5.80, "Bacon": 2.70,
            "Sausages": 3.10, "Beef burgers": 3.90, "Ham": 2.35, "Steak": 7.50,
        },
        "Fish": {"Smoked salmon": 4.85, "Cod fillets": 5.25, "Prawns": 4.20},
    },
    "Bakery": {
        "Bread": {
            "White bread": 1.20, "Wholemeal bread": 1.40, "Baguette": 1.10, "Bagels": 1.75,
            "Burger buns": 1.35, "Tortillas": 1.50, "Naan": 1.40,
        },
        "Pastries": {"Croissants": 1.95, "Muffins": 2.10, "Doughnuts": 1.50},
    },
    "Pantry": {
        "Pasta and rice": {"Spaghetti": 1.05, "Penne": 1.05, "Basmati rice": 2.20, "Noodles": 1.30},
        "Sauces": {
            "Pasta sauce": 1.90, "Pesto": 2.10, "Salsa": 1.65, "Curry paste": 2.30,
            "Soy sauce": 1.55, "Ketchup": 2.25, "Mayonnaise": 2.15, "Olive oil": 5.90,
        },
        "Tins": {"Baked beans": 0.95, "Coconut milk": 1.35, "Tuna": 1.40, "Tomato soup": 1.10},
        "Baking": {"Flour": 1.25, "Sugar": 1.15, "Baking powder": 1.30, "Cocoa": 2.70},
        "Breakfast": {
            "Cornflakes": 2.20, "Granola": 2.90, "Porridge oats": 1.45, "Honey": 2.80,
            "Jam": 1.75, "Peanut butter": 2.35,
        },
    },
    "Snacks": {
        "Savoury snacks": {"Crisps": 1.25, "Crackers": 1.55, "Peanuts": 1.45, "Olives": 2.30},
        "Sweets": {"Chocolate": 1.60, "Biscuits": 1.20, "Ice cream": 3.50},
        "Food to go": {"Sandwich": 3.20, "Sushi box": 4.50, "Pizza": 3.95},
    },
    "Drinks": {
        "Hot drinks": {"Coffee": 4.40, "Tea": 2.65},
        "Soft drinks": {
            "Cola": 1.85, "Orange juice": 2.10, "Sparkling water": 0.80, "Tonic water": 1.20,
        },
        "Alcohol": {
            "Lager": 5.50, "Cider": 4.80, "Red wine": 8.50, "White wine": 7.95, "Gin": 17.00,
        },
    },
    "Household": {
        "Cleaning": {
            "Laundry detergent": 5.60, "Fabric softener": 2.75, "Washing-up liquid": 1.40,
            "Sponges": 1.00, "Bin bags": 2.05,
        },
        "Toiletries": {
            "Toilet roll": 4.25, "Shampoo": 2.90, "Conditioner": 2.90, "Toothpaste": 2.00,
        },
        "Baby": {"Nappies": 7.25, "Baby wipes": 1.15, "Baby food": 1.30},
        "Pets": {"Cat food": 4.60, "Cat litter": 4.10},
        "Outdoor": {"Charcoal": 6.00, "Sun cream": 6.50},
        "Checkout": {BAG: 0.30},
    },
}  # fmt: skip

# mission -> (how common it is, product -> the chance that it is bought)
MISSIONS = {
    "pasta": (7, {"Spaghetti": .8, "Pasta sauce": .7, "Parmesan": .45, "Minced beef": .35}),
    "tacos": (5, {"Tortillas": .85, "Salsa": .7, "Avocados": .5, "Minced beef": .3, "Limes": .3}),
    "curry": (5, {"Curry paste": .8, "Basmati rice": .65, "Naan": .45, "Chicken breasts": .35}),
    "stir-fry": (4, {"Noodles": .8, "Soy sauce": .55, "Peppers": .4, "Chicken breasts": .45}),
    "roast": (5, {"Whole chicken": .65, "Potatoes": .8, "Carrots": .6, "Broccoli": .3}),
    "barbecue": (4, {"Beef burgers": .8, "Burger buns": .8, "Charcoal": .3, "Lager": .35}),
    "salad": (5, {"Tomatoes": .85, "Mozzarella": .6, "Fresh basil": .5, "Olive oil": .2}),
    "fry-up": (6, {"Bacon": .75, "Eggs": .7, "Sausages": .45, "Baked beans": .35}),
    "brunch": (3, {"Bagels": .8, "Cream cheese": .7, "Smoked salmon": .55}),
    "breakfast": (5, {"Greek yogurt": .75, "Granola": .6, "Blueberries": .45, "Bananas": .35}),
    "cereal": (5, {"Cornflakes": .7, "Whole milk": .8, "Bananas": .3}),
    "baking": (5, {"Flour": .8, "Sugar": .6, "Butter": .55, "Eggs": .6}),
    "dessert": (3, {"Strawberries": .85, "Double cream": .65}),
    "cheeseboard": (4, {"Brie": .75, "Crackers": .65, "Red wine": .5, "Grapes": .3}),
    "cocktails": (3, {"Gin": .65, "Tonic water": .9, "Limes": .55}),
    "film night": (5, {"Pizza": .8, "Lager": .5, "Crisps": .35, "Ice cream": .3}),
    "lunch": (8, {"Sandwich": .85, "Crisps": .55, "Cola": .5}),
    "tea break": (4, {"Tea": .7, "Biscuits": .65, "Whole milk": .45}),
    "baby": (4, {"Nappies": .8, "Baby wipes": .75, "Baby food": .3, "Lager": .2}),
    "laundry": (4, {"Laundry detergent": .85, "Fabric softener": .5}),
    "hair": (3, {"Shampoo": .9, "Conditioner": .55}),
}  # fmt: skip

STAPLES = {
    "Whole milk": .13, "Bananas": .12, "White bread": .10, "Wholemeal bread": .07, "Eggs": .05,
    "Skimmed milk": .06, "Apples": .06, "Onions": .05, "Cheddar": .05, "Toilet roll": .04,
}  # fmt: skip

# store -> (orders, mission -> how many times as common it is there)
STORES = {
    "High Street": (10_000, {}),
    "Retail Park": (9_000, {"baby": 2.5, "laundry": 2, "roast": 2, "baking": 1.5, "lunch": 0.2}),
    "Station": (5_000, {"lunch": 4, "cocktails": 1.5, "roast": 0.1, "baby": 0.2, "baking": 0.2}),
    "Campus": (3_500, {"film night": 3, "stir-fry": 3, "pasta": 2, "baby": 0, "cheeseboard": 0.2}),
    "Seafront": (2_496, {"barbecue": 5, "dessert": 3, "cocktails": 2, "laundry": 0.3}),
    "Festival pop-up": (4, {"barbecue": 20}),
}
# (store, mission) -> what goes with it in that store alone
LOCAL_HABITS = {
    ("Seafront", "barbecue"): {"Sun cream": 0.4},
    ("Campus", "film night"): {"Cider": 0.5},
    ("Station", "lunch"): {"Muffins": 0.25},
}

PRODUCTS = [
    (product, category, department, price)
    for department, categories in SHELVES.items()
    for category, prices in categories.items()
    for product, price in prices.items()
]
PRICES = {product: price for product, _, _, price in PRODUCTS}
ON_SHELVES = [product for product in PRICES if product != BAG]


def basket(random: Random, store: str, popularity: list[float]) -> list[str]:
    wishes = [STAPLES]
    for mission in random.choices(list(MISSIONS), popularity, k=random.choice((0, 1, 1, 1, 2))):
        wishes += [MISSIONS[mission][1], LOCAL_HABITS.get((store, mission), {})]
    chosen = [name for wish in wishes for name, chance in wish.items() if random.random() < chance]
    chosen += random.choices(ON_SHELVES, k=random.randint(0 if chosen else 1, 3))
    if random.random() < min(0.85, 0.12 * len(chosen)):
        chosen.append(BAG)
    return list(dict.fromkeys(chosen))


def till_lines() -> Iterator[tuple[object, ...]]:
    random, random_customer = Random(SEED), Random(SEED + 1)
    orders = []
    for store, (count, tastes) in STORES.items():
        popularity = [weight * tastes.get(name, 1) for name, (weight, _) in MISSIONS.items()]
        for _ in range(count):
            time = OPENING + timedelta(random.randrange(DAYS), random.randrange(13 * 3600))
            orders.append((time, store, basket(random, store, popularity)))
    for order_id, (time, store, products) in enumerate(sorted(orders), start=100_001):
        sold_at, customer = str(time), random_customer.randrange(CUSTOMERS)
        for product in products:
            quantity = random.choice((1, 1, 1, 1, 1, 1, 2, 2, 3))
            revenue = f"{quantity * PRICES[product]:.2f}"
            yield order_id, store, sold_at, product, quantity, revenue, customer


def make_shop(database: str, export: bool) -> int:
    """Make or replace the two tables, and give the number of till lines."""
    with duckdb.connect(database) as connection, tempfile.TemporaryDirectory() as folder:
        taken = connection.execute(
            """
            SELECT table_name FROM information_schema.tables
            WHERE table_schema = current_schema() AND lower(table_name) IN ('sales', 'products')
                AND table_comment IS DISTINCT FROM ?
            """,
            [MARK],
        ).fetchall()
        if taken:
            sys.exit(
                f"{database} has a table {taken[0][0]} that this script did not make, so nothing "
                "was changed. Name another file: python examples/shop.py example.duckdb"
            )
        tables = {
            "sales": (
                "order_id INTEGER, store TEXT, sold_at TIMESTAMP, product TEXT, "
                "quantity INTEGER, revenue DECIMAL(8, 2), customer INTEGER",
                list(till_lines()),
            ),
            "products": (
                "product TEXT, category TEXT, department TEXT",
                [row[:3] for row in PRODUCTS],
            ),
        }
        connection.begin()
        for table, (columns, rows) in tables.items():
            # Far quicker than inserting the rows one by one.
            staged = Path(folder, f"{table}.csv")
            with staged.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)
            connection.execute(f"CREATE OR REPLACE TABLE {table} ({columns})")
            connection.execute(f"COPY {table} FROM ? (HEADER false)", [str(staged)])
            connection.execute(f"COMMENT ON TABLE {table} IS $${MARK}$$")
        connection.commit()
        for table in tables if export else ():
            connection.execute(f"COPY {table} TO '{table}.csv'")
        return len(tables["sales"][1])


def main() -> None:
    parser = argparse.ArgumentParser(description="Make an example grocery shop in a DuckDB file.")
    parser.add_argument("file", nargs="?", default="shop.duckdb", help="default: %(default)s")
    parser.add_argument(
        "--export", action="store_true", help="write sales.csv and products.csv instead"
    )
    arguments = parser.parse_args()
    database = ":memory:" if arguments.export else arguments.file
    if arguments.export and any(Path(f"{table}.csv").exists() for table in ("sales", "products")):
        sys.exit("sales.csv or products.csv exists, so nothing was changed.")
    try:
        lines = make_shop(database, arguments.export)
    except duckdb.Error as error:
        sys.exit(f"Cannot write {database}: {error}")
    orders = sum(count for count, _ in STORES.values())
    made = "two CSV files" if arguments.export else database
    print(
        f"Made {made}: sales ({lines:,} lines of {orders:,} orders in {len(STORES)} stores) "
        f"and products ({len(PRODUCTS)})."
    )


if __name__ == "__main__":
    main()
