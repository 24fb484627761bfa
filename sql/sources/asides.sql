-- In: a text file's rows. Out: how many hold totals or remarks, and how one of them starts.
SELECT count(sqlapriori_aside), min(sqlapriori_aside) FROM {{ origin.relation }}
