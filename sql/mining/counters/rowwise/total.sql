-- In: rows that each add to one candidate's count. Out: the candidates' counts.
{% from "macros.sql" import within %}
SELECT p, q, item, CAST(sum({{ amount }}) AS BIGINT) AS n
FROM {{ rows }}
WHERE {{ within("p", span) }}
GROUP BY p, q, item
