{# The body of P_recommend(basket). No Python is at hand, so it finds the items as
   workspace/items.py would. #}
{% extends "questions/basket/rules.sql" %}
{% set lateral = true %}
{% block named %}
{% from "questions/macros.sql" import unrounded %}
{% set items = offering.stored.all_items %}
{% for name, table in tables.items() %}
{{ name }} AS NOT MATERIALIZED (SELECT * FROM {{ table }}),
{% endfor %}
given AS (
    -- Not TRY(): DuckDB 1.1 could then no longer list the functions in this file.
    SELECT name, TRY_CAST(name AS {{ item_type }}) AS value
    FROM (SELECT unnest(CAST(basket AS TEXT[])) AS name) AS listed
    WHERE name IS NOT NULL
),
{% if offering.shape.labelled %}
labelled AS (
    SELECT given.name, i.item
    FROM {{ items }} AS i
    JOIN given ON given.name = i.label
    WHERE NOT EXISTS (SELECT 1 FROM {{ items }} AS same WHERE CAST(same.item AS TEXT) = given.name)
),
{% endif %}
named AS (
    SELECT name FROM given
    UNION ALL
    SELECT CAST(i.item AS TEXT)
    FROM {{ items }} AS i
    JOIN given ON given.value = i.item
    WHERE {{ unrounded("given.name", "given.value") }}
{% if offering.shape.labelled %}
        AND given.name NOT IN (SELECT name FROM labelled)
    UNION ALL
    SELECT CAST(item AS TEXT) FROM labelled
{% endif %}
){% endblock %}
