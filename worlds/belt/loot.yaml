plunder:
  - {item: credits, count: [80, 240]}
  - one_of: [{item: ore, count: [2, 8], weight: 5}, {item: repair_kit, weight: 2}, {item: machinery}]
