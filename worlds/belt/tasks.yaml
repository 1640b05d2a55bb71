# Miners fill their holds, and then sell the ore or leave it in the hopper for the traders.
mine:
  when: self.carries(ore) < 60
  actions:
    - go: my.workplace
    - {work: 40 game minutes, up_to: 80 game minutes, activity: mine}
    - {gather: {ore: 20}, from: asteroids}
sell:
  when: self.carries(ore) >= 60
  actions:
    - go: refinery
    - {work: 20 game minutes, activity: sell}
    - {sell: ore, to: refinery_store}
fill_hopper:
  when: self.carries(ore) >= 60
  actions:
    - go: refinery
    - {work: 20 game minutes, activity: dock}
    - {unload: ore, to: ore_hopper}

# Each of a trader's tasks is one voyage, and the station that it is at decides the next.
fetch_ore:
  when: self.place == haven_station
  actions:
    - {work: 10 game minutes, up_to: 2 game hours, activity: dock}
    - {buy: {machinery: 2}, from: haven_exchange}
    - raise: undocked
    - go: refinery
    - raise: docked
    - {sell: machinery, to: refinery_store}
haul:
  when: self.place == refinery
  actions:
    - {work: 30 game minutes, up_to: 1 game hour, activity: dock}
    - {load: {ore: 100}, from: ore_hopper}
    - {gather: {metal: 10}, from: smelter}
    - raise: undocked
    - go: terminus_station
    - raise: docked
    - {work: 30 game minutes, activity: sell}
    - {sell: [ore, metal], to: terminus_exchange}
supply_terminus:
  when: self.place == haven_station
  actions:
    - {work: 10 game minutes, up_to: 2 game hours, activity: dock}
    - {buy: {machinery: 2}, from: haven_exchange}
    - raise: undocked
    - go: terminus_station
    - raise: docked
    - {work: 30 game minutes, activity: sell}
    - {sell: machinery, to: terminus_exchange}
head_home:
  when: self.place == terminus_station
  actions:
    - {work: 10 game minutes, up_to: 1 game hour, activity: dock}
    - raise: undocked
    - go: haven_station
    - raise: docked

patrol:
  actions:
    - go: [haven_market, haven_field]
    - {wait: 10 game minutes, up_to: 20 game minutes}
    - go: [refinery, midway_beacon]
    - {wait: 10 game minutes, up_to: 20 game minutes}
dock:
  actions:
    - go: my.base
    - {work: 1 game hour, up_to: 2 game hours, activity: dock}
