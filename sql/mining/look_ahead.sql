-- In: L_k and its prefixes. Out: sets of siblings that are certain to be frequent all together.
-- Adding an item to a prefix loses some baskets, and adding several loses no more than the sum.
-- `lossless` counts the items that lose none.
WITH losses AS (
    SELECT l.id, l.prefix, p.n - l.n AS loss, p.n - t.min_count AS slack
    FROM {{ level }} AS l
{% if previous %}
    JOIN {{ previous }} AS p ON p.id = l.prefix
{% else %}
    JOIN (SELECT group_id AS id, transactions AS n FROM {{ thresholds }}) AS p ON p.id = l.prefix
{% endif %}
    JOIN {{ thresholds }} AS t ON t.group_id = l.group_id
    WHERE TRUE
{% if kin %}
        -- Without one item of each related pair, any of the rest may be combined.
        AND NOT EXISTS (SELECT 1 FROM {{ kin }} AS r WHERE r.later = l.item_{{ k }})
{% endif %}
{% if rising %}
        AND NOT EXISTS (SELECT 1 FROM {{ rising }} AS r WHERE r.group_id = l.group_id)
{% endif %}
),
classes AS (
    SELECT count(*) AS together, count(*) FILTER (WHERE loss = 0) AS lossless
    FROM (
        SELECT *, sum(loss) OVER (PARTITION BY prefix ORDER BY loss, id) AS lost FROM losses
    ) AS running
    WHERE lost <= slack
    GROUP BY prefix
)
SELECT together, lossless, count(*) FROM classes GROUP BY together, lossless
