"""Association rules, from the frequent itemsets alone."""
