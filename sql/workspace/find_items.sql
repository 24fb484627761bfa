-- In: a table of items. Out: the text and the label of those that the user's names could mean.
{% from "macros.sql" import among %}
SELECT DISTINCT CAST(item AS TEXT), {% if labelled %}label{% else %}CAST(item AS TEXT){% endif +%}
FROM {{ items }}
{% if names %}
WHERE {{ among("item", names) }}{% if labelled %} OR label IN ({{ names }}){% endif +%}
{% else %}
LIMIT 200000
{% endif %}
