-- In and out: as the common file. Here `gather` has sorted each basket already, which spares a subquery.
{% from "mining/encode/macros.sql" import with_widths %}
WITH cut AS (
    -- The frequent codes are the lowest, and width_bucket finds their end by bisection.
    SELECT base, items[1:width_bucket(CAST(g.width - 1 AS {{ gathered.codes.type }}), items)] AS items, weight
    FROM {{ with_widths(gathered, singles, width, part) }}
    OFFSET 0
)
{% if form.merged %}
SELECT base, items, cardinality(items) AS size, CAST(sum(weight) AS BIGINT) AS weight
FROM cut
WHERE cardinality(items) > 1
GROUP BY base, items
{% else %}
SELECT base, items, cardinality(items) AS size, CAST(weight AS BIGINT) AS weight
FROM cut
WHERE cardinality(items) > 1
{% endif %}
