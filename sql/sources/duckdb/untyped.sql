-- In: the typed rows after --where. Out: the same with every column as text again.
SELECT
    *{% if casts %} REPLACE (
{% for column in casts %}
        sqlapriori_text_{{ loop.index }} AS {{ column }}{% if not loop.last %},{% endif +%}
{% endfor %}
    ){% endif +%}
FROM {{ rows }}
