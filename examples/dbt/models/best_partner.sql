-- For each product, the one other product that it most lifts the sales of.
select antecedent[1] as product, consequent[1] as partner, confidence, lift
from {{ ref('basket_rules') }}
where len(antecedent) = 1 and len(consequent) = 1 and lift > 1
qualify row_number() over (partition by product order by lift desc, partner) = 1
