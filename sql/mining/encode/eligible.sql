-- In: the tally. Out: the same, with the items that the options keep out of every itemset marked.
{% from "macros.sql" import among %}
SELECT
    group_id,
    item,
    lines,
    n,
    TRUE
{% if excluded %}
    AND NOT {{ among("item", excluded) }}
{% endif %}
{% if allowed %}
    AND {{ among("item", allowed) }}
{% endif %}
    AS eligible
FROM {{ tally }}
