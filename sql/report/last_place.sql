-- In: the chosen rules. Out: the place at which the choice ended.
SELECT max(place) FROM {{ chosen }}
