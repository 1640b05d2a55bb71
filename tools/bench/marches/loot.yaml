purse:
  - {item: coin, count: [4, 12]}
