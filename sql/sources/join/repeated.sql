-- In: rows and a lookup. Out: the first key that the lookup repeats, if any, and how often.
-- The rows lend only their type and collation, under which more keys may be equal.
{% from "sources/join/macros.sql" import key %}
{% set keys = numbered("key", pairs | length) %}
SELECT {{ keys }}, count(*)
FROM (
    SELECT {% for ours, _, comparison in pairs %}{{ key(ours, comparison) }} AS key_{{ loop.index }}{% if not loop.last %}, {% endif %}{% endfor +%}
    FROM {{ rows }}
    WHERE FALSE
    UNION ALL
    SELECT {% for _, theirs, comparison in pairs %}{{ key(theirs, comparison) }}{% if not loop.last %}, {% endif %}{% endfor +%}
    FROM {{ lookup }}
) AS keys
WHERE TRUE{% for _ in pairs %} AND key_{{ loop.index }} IS NOT NULL{% endfor +%}
GROUP BY {{ keys }}
HAVING count(*) > 1
ORDER BY {{ keys }}
LIMIT 1
