-- In: the links. Out: the confidence of the best rule there is.
{% from "macros.sql" import ratio %}
SELECT max({{ ratio("count", "subset_count") }}) FROM {{ links }} WHERE movable
