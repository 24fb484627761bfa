-- In: sorted baskets. Out: the pairs of a range of roots that may be frequent, counted in a hash table.
-- Every pair is a candidate and none can be pruned, so C_2 is not stored.
{% from "mining/counters/packed/macros.sql" import support %}
{% from "mining/counters/packed/pairs/macros.sql" import occurrences %}
WITH {{ occurrences(baskets, piece.some_roots) }}
SELECT root, code, CAST({{ support(baskets) }} AS BIGINT) AS n
FROM (SELECT root, unnest(tail) AS code, weight FROM occurrences) AS pairs
GROUP BY root, code
HAVING {{ support(baskets) }} >= {{ min_count }}
