import sqlapriori


def model(dbt, session):
    """Mine inside dbt's own database. The model's table is a copy of the rules."""
    dbt.config(materialized="table")
    sqlapriori.mine(
        dbt.ref("sold_lines"),
        db=session,
        transaction="order_id",
        item="product",
        min_support="15%",
        min_confidence=0.6,
        # The whole result, mined_itemsets and the rest, is stored under this prefix.
        into=f"{dbt.this.schema}.mined",
    )
    return session.sql(f"SELECT * FROM {dbt.this.schema}.mined_rules")
