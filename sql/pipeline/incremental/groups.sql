-- In: the groups. Out: each as its own segment, which is how numbered lines name it.
SELECT group_id, group_id AS segment FROM {{ totals }}
