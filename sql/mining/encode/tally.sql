-- In: the lines. Out: how often each item occurs in each group.
-- An item repeated in a basket counts twice here, so `n` is only an upper bound on its support.
SELECT
    {% if lines.grouped %}group_id{% else %}1 AS group_id{% endif %},
    item,
    count(*) AS lines,
    {% if lines.weighted %}CAST(sum(times) AS BIGINT){% else %}count(*){% endif %} AS n,
    TRUE AS eligible
FROM {{ lines.relation }}
WHERE item IS NOT NULL
GROUP BY {% if lines.grouped %}group_id, {% endif %}item
