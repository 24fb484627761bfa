-- In: a table of items, the user's names, and the values that those can be read as.
-- Out: the text and the label of each item that a name could mean, and which values it equals.
{% from "macros.sql" import among %}
SELECT DISTINCT
    CAST(item AS TEXT) AS spelling,
    {% if labelled %}label{% else %}NULL AS label{% endif %},
    {% if values %}[{% for value in values %}item = {{ value }}{% if not loop.last %}, {% endif %}{% endfor %}]{% else %}NULL{% endif %} AS matches
FROM {{ items }}
{% if names %}
WHERE {{ among("item", names) }}
{% if values %}
    OR item IN ({{ values }})
{% endif %}
{% if labelled %}
    OR label IN ({{ names }})
{% endif %}
{% else %}
LIMIT 200000
{% endif %}
