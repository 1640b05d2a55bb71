# A post that falls vacant is filled by a ship from its pool.
miner:
  home: quarry
  title: Miner
  workplace: [near_field, deep_field, rich_field]
  pool: prospectors
  range: 800
  base: refinery
  tasks: {mine: 1, sell: 1, fill_hopper: 2}
  retreat: {health: 70%, odds: 40%}
trader:
  home: haven
  title: Trader
  workplace: haven_market
  pool: freighters
  range: 800
  base: haven_station
  tasks: {fetch_ore: 2, supply_terminus: 1, haul: 1, head_home: 1}
  scenarios: [escort]
  retreat: {health: 50%, odds: 30%}
constable:
  home: haven
  title: Constable
  pool: cadets
  base: haven_station
  tasks:
    patrol: {weight: 3, when: self.health > 90%}
    dock: 1
  retreat: {health: 30%, odds: 15%, rest: 1min}
# A scenario gives this for a while to those who have sent a mayday.
survivor: {}
