-- In: the stored items. Out: each with the text that this engine makes of it.
SELECT DISTINCT item, CAST(item AS TEXT) AS spelling FROM {{ items }}
