-- In: L_1, L_2, and some supports, ascending. Out: at how many of them pass 3 would join too many pairs.
-- A pair belongs to its rarer item. On a tie it belongs to both, so that no order of the items matters.
{% from "mining/choice/macros.sql" import at_each %}
WITH sides AS (
    SELECT l.group_id, l.n, unnest([CASE WHEN x.n <= y.n THEN x.id END, CASE WHEN y.n <= x.n THEN y.id END]) AS root
    FROM {{ pairs }} AS l
    JOIN {{ singles }} AS x ON x.id = l.item_1
    JOIN {{ singles }} AS y ON y.id = l.item_2
),
families AS (
    SELECT s.step, sum(c.pairs) AS size
    FROM (SELECT group_id, root, n, count(*) AS pairs FROM sides WHERE root IS NOT NULL GROUP BY group_id, root, n) AS c
    {{ at_each(supports, thresholds) | indent(4) }}
    GROUP BY s.step, c.root
)
SELECT count(*)
FROM (SELECT step FROM families GROUP BY step HAVING sum(size * (size - 1)) > 2 * {{ most }}) AS too_low
