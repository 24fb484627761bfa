-- In: the baskets. Out: in a small array where many pairs share each cell, the cells whose total
-- reaches the threshold. Most rare pairs then need no hash table (Park, Chen and Yu, 1995).
{% from "mining/counters/packed/macros.sql" import in_cells, support, to_pair %}
WITH {{ to_pair(baskets, piece) }},
pairs AS (
    {{ in_cells(baskets, piece.sieve_bits) }}
)
SELECT cell FROM pairs GROUP BY cell HAVING {{ support(baskets) }} >= {{ min_count }}
