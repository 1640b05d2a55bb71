pacing:
  marches:
    every: 5s
    waves:
      rats: {kind: rat, count: 3, distance: 12}
