# A post that falls vacant is filled by a ship from its pool.
miner: {home: quarry, title: Miner, workplace: [near_field, deep_field, rich_field], pool: prospectors, range: 800}
trader: {home: haven, title: Trader, workplace: haven_market, pool: freighters, range: 800, scenarios: [escort]}
# A scenario gives this for a while to those who have sent a mayday.
survivor: {}
