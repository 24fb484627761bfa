-- In: some baskets. Out: those that have several lines of one item.
{% from "mining/recount/macros.sql" import basket %}
SELECT DISTINCT {{ basket(lines) }}
FROM (SELECT *, unnest(codes) AS code, generate_subscripts(codes, 1) AS place FROM {{ baskets }}) AS l
WHERE array_position(codes, code) < place
