-- In: L_k, and thresholds that have risen since. Out: what is left of L_k.
SELECT l.*
FROM {{ level }} AS l
JOIN {{ thresholds }} AS t ON t.group_id = l.group_id AND l.n >= t.min_count
