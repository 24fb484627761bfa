version: 2

models:
  - name: basket_rules
    description: Association rules between the products of paid orders.
  - name: best_partner
    description: What to offer beside each product.
    columns:
      - name: product
        data_tests: [unique, not_null]
