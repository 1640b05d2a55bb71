beast:
  - {item: pelt, count: [1, 2]}

purse:
  - {item: coin, count: [4, 12]}

# Four bandits in ten also have something worth taking.
bandit:
  - table: purse
  - chance: 40%
    one_of:
      - {item: potion, weight: 6}
      - {item: leather_armour, weight: 2}
      - {item: sword}

hoard:
  - {item: coin, count: [800, 1500]}
  - {item: dragon_scale, count: [2, 4]}
