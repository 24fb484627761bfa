-- In: the tally. Out: a code for each item: 0 for the commonest of its group, 1 for the next, ...
-- Items that may not be mined come last, so the frequent ones are always the lowest codes.
{% from "macros.sql" import among %}
WITH marked AS (
    SELECT
        *,
        TRUE
{% if excluded %}
        AND NOT {{ among("item", excluded) }}
{% endif %}
{% if allowed %}
        AND {{ among("item", allowed) }}
{% endif %}
        AS eligible
    FROM {{ tally }}
)
SELECT
    *,
    CAST(
        row_number() OVER (PARTITION BY group_id ORDER BY eligible DESC, n DESC, item) - 1
        AS {{ code_type }}
    ) AS code
FROM marked
