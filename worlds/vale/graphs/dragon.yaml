# It fights as any monster does. events.yaml raises these flags while it is over a town.
extends: monster
parameters:
  roam: 3
flags:
  dragon_over_ashford: false
  dragon_over_saltmere: false
