-- In: parts whose itemsets share their first {{ depth }} items.
-- Out: those that need no more splitting. Each of their items gets a slot: one bit of a word.
WITH used AS (
    SELECT
        unit,
        code,
        count(*) OVER (PARTITION BY unit) AS width,
        max(count(*)) OVER (PARTITION BY unit) AS itemsets
    FROM (SELECT unit, unnest(codes) AS code FROM {{ paths }}) AS members
    GROUP BY unit, code
)
SELECT unit, width, least({{ depth }}, width) AS shared, list_sort(list(code)) AS codes
FROM used
-- Many items in few itemsets are seldom bought together, and their masks would hardly merge.
WHERE width <= {{ narrow }} OR (width <= {{ slots }} AND (itemsets = 1 OR itemsets >= width * width))
GROUP BY unit, width
