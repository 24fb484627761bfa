-- In: L_1 and L_2. Out: how many pairs are clearly above chance.
{% from "macros.sql" import ratio %}
{% from "mining/chance.sql" import above_chance %}
SELECT count(*)
FROM (
    SELECT
        least(x.n, y.n) AS baskets,
        {{ ratio("l.n", "least(x.n, y.n)") }} AS seen,
        {{ ratio("greatest(x.n, y.n)", "t.transactions") }} AS expected
    FROM {{ pairs }} AS l
    JOIN {{ singles }} AS x ON x.id = l.item_1
    JOIN {{ singles }} AS y ON y.id = l.item_2
    JOIN {{ thresholds }} AS t ON t.group_id = l.group_id
) AS rates
WHERE {{ above_chance("baskets", "seen", "expected", pairs.rows) }}
