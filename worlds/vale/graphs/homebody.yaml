# Below 30% of its health it runs for the spot where it spawned, and cowers there.
extends: monster
parameters:
  flee_below: 30%
overrides:
  hurt:
    intention: {shown_as: running_home, do: {go_home: run}}
