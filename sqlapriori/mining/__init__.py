"""Find the frequent itemsets: one level-wise loop, and several ways to count."""
