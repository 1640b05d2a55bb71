# Runs to fetch its friends as soon as it is in a fight.
extends: monster
parameters:
  roam: 2
  fetch_below: 100%
