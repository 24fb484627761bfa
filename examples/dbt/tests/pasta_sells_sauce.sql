-- In the seed, four of the five paid orders with pasta have tomato sauce.
select 'pasta' as product, 'tomato sauce' as partner, 0.8::double as confidence
except
select product, partner, confidence from {{ ref('best_partner') }}
