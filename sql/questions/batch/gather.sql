-- In: one slice of the lines. Out: each basket that holds a coded item, with its codes ascending.
{% from "macros.sql" import in_slice %}
{% from "questions/macros.sql" import group_key, has_basket %}
SELECT {{ numbered("l.basket", lines.keys) }}, list_sort(list_distinct(list(d.code))) AS codes
FROM (SELECT * FROM {{ lines.relation }} AS l WHERE {{ has_basket(lines) }} AND {{ in_slice(slice) }}) AS l
JOIN {{ dictionary }} AS d
    ON d.item = {% if as_text %}CAST(l.item AS TEXT){% else %}l.item{% endif +%}
{% if lines.grouped %}
    AND d.group_key = {{ group_key("l.segment") }}
{% endif %}
GROUP BY {% if lines.grouped %}d.group_key, {% endif %}{{ numbered("l.basket", lines.keys) }}
