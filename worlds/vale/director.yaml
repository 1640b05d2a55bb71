# docs/director.md describes every key.
pacing:
  wilds:
    places: [barrows]
    every: 12s
    most: 6
    peak_at: 40%
    waves:
      spiderlings: {kind: spiderling, count: 3, distance: 12, weight: 3}
      whelps: {kind: whelp, count: 2, distance: 12}
    peaks:
      brood_mother: {kind: spider, distance: 12}

companions:
  per_player: 2
  rescue: {graph: rescue, below: 35%, until: 60%}

news:
  ogre_slain: {death_of: ogre, to: [brigands], after: 5s, lasts: 5min}
