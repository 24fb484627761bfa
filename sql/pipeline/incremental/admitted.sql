-- In: the numbered items{% if related %}, and the taxonomy's related pairs in both runs{% endif %}.
-- Out: how many items and pairs may be mined now, which the last run left out.
SELECT
    (SELECT count(*) FROM {{ numbers }} WHERE admitted),
{% if related %}
    (SELECT count(*) FROM (SELECT * FROM {{ were_related }} EXCEPT SELECT * FROM {{ related }}) AS parted)
{% else %}
    0
{% endif %}
