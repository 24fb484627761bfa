-- In: the roots' partners, and L_1. Out: the items that are in some candidate of C_3, with their counts.
SELECT root, n
FROM {{ singles }}
WHERE root IN (SELECT root FROM {{ partners }} UNION SELECT partner_root FROM {{ partners }})
