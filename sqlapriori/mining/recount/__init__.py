"""Count given itemsets in given baskets."""
