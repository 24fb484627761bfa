-- In: parts whose itemsets share their first {{ depth }} items.
-- Out: those with so few items in all that each can have a slot: one bit of a word.
WITH used AS (
    SELECT unit, code, count(*) OVER (PARTITION BY unit) AS width
    FROM (SELECT unit, unnest(codes) AS code FROM {{ paths }}) AS members
    GROUP BY unit, code
)
SELECT unit, width, least({{ depth }}, width) AS shared, list_sort(list(code)) AS codes
FROM used
WHERE width <= {{ slots }}
GROUP BY unit, width
