-- In: the heavy cells of `hash_filter`. Out: how many of them are shared, and the pairs that fell into those.
SELECT count(*), coalesce(sum(n), 0) FROM {{ cells }} WHERE code >= {{ exact }}
