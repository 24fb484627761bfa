-- Each value of the --by column, with its N, its minimum count and the itemsets found.
{% from "store/macros.sql" import segment %}
SELECT {{ segment(shape.by) }}g.transactions, g.min_count, g.itemsets FROM {{ groups }} AS g
