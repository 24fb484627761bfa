-- In: joined rows, or keys with their numbers of lines. Out: the lines with no match, and a key of theirs.
{% from "sources/macros.sql" import counted %}
SELECT
    {% if by_key %}sum(sqlapriori_lines){% else %}count(*){% endif %},
    min({% for key in ours %}{% if not loop.first %} || ', ' || {% endif %}CAST({{ key }} AS TEXT){% endfor %})
FROM {{ rows }}
WHERE {{ theirs }} IS NULL{% if not by_key %} AND {{ counted(origin, false) }}{% endif %}
