-- In: the numbered items, and some baskets.
-- Out: the items, {% if anew %}those in the baskets with their count there{% else %}with those baskets added to their counts{% endif %}.
SELECT
    i.group_id,
    i.item,
    i.number,
    {% if anew %}coalesce(c.n, i.count){% else %}i.before + coalesce(c.n, 0){% endif %} AS count,
    i.lines,
    i.most,
    i.eligible
FROM {{ items }} AS i
LEFT JOIN (
    SELECT item, CAST(sum(weight) AS BIGINT) AS n
    FROM (SELECT DISTINCT {{ numbered("basket", lines.keys) }}, item, weight FROM {{ lines.relation }}) AS held
    GROUP BY item
) AS c ON c.item = i.number
