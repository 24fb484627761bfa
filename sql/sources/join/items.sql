-- In: the lines. Out: each item under the source's name for it, to look up its label and category.
SELECT item AS {{ item }}, count(*) AS sqlapriori_lines FROM {{ lines }} GROUP BY item
