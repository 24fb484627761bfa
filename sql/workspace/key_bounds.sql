-- In: a sample of basket keys. Out: the values that cut it into equal slices, ascending.
WITH tiled AS (
    SELECT bound, ntile({{ slices }}) OVER (ORDER BY bound) AS tile
    FROM (SELECT {% if hashed %}hash(basket_{{ key }}){% else %}basket_{{ key }}{% endif %} AS bound FROM {{ sample }})
)
SELECT CAST(min(bound) AS TEXT) FROM tiled WHERE tile > 1 GROUP BY tile ORDER BY tile
