-- In: joined rows, or items with their numbers of lines. Out: the lines with no match, and a key of theirs.
{% from "sources/macros.sql" import counted %}
SELECT
    {% if by_item %}sum(sqlapriori_lines){% else %}count(*){% endif %},
    min({% for key in ours %}{% if not loop.first %} || ', ' || {% endif %}CAST({{ key }} AS TEXT){% endfor %})
FROM {{ rows }}
WHERE {{ theirs }} IS NULL{% if not by_item %} AND {{ counted(origin, false) }}{% endif %}
