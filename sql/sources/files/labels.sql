-- In: SPMF files. Out: the name that their @ITEM lines give each item.
{% from "sources/files/macros.sql" import lines_of %}
SELECT trim(split_part(line, '=', 2)) AS item, min(trim(regexp_replace(line, '^[^=]*=[^=]*=?', ''))) AS label
FROM {{ lines_of(paths, 0) }}
WHERE line ^@ '@ITEM='
GROUP BY item
