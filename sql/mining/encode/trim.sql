-- In: one part of the gathered baskets, and L_1.
-- Out: the baskets that hold two or more frequent items, as lists of those items' codes.
-- `base + code` numbers an item across all groups.
{% from "mining/encode/macros.sql" import with_widths %}
WITH cut AS (
    SELECT base, {% if form.cut %}list_filter(items, lambda code: code < g.width) AS {% endif %}items, weight
    FROM {{ with_widths(gathered, singles, width, part) }}
),
ordered AS (
    SELECT base, {% if form.sorted %}list_sort(items) AS {% endif %}items, weight
    FROM cut
    -- Without the cast, this test is pushed down and computes each list a second time.
    WHERE CAST(len(items) AS INTEGER) > 1
)
{% if form.merged %}
-- In ascending order, equal baskets are equal lists, and become one weighted row.
SELECT base, items, CAST(len(items) AS INTEGER) AS size, CAST(sum(weight) AS BIGINT) AS weight
FROM ordered
GROUP BY base, items
{% else %}
SELECT base, items, CAST(len(items) AS INTEGER) AS size, CAST(weight AS BIGINT) AS weight FROM ordered
{% endif %}
