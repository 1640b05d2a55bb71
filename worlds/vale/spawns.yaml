# What the maps' spawns of these names hold. docs/spawns.md describes every key.

# Two at a time, at any of three grazing grounds.
elk:
  cap: 2
  respawn: {least: 1min, most: 3min}
  rare: {white_elk: 10%}

goblin_camp:
  kind: [goblin_shaman, goblin]
  count: 3
  linked: true
  respawn: 3min

goblin_patrol:
  kind: [goblin_sergeant, goblin]
  count: 3
  linked: true
  respawn: 3min
  patrol: {along: east_road, formation: wedge, pause: 4s}

troll:
  respawn: 5min
  patrol: {along: [troll_cave, troll_larder], pause: 20s}

ogre:
  respawn: {least: 6 game hours, most: 12 game hours}
  leash: ogre_hollow

dragon:
  respawn: {least: 90 game days, most: 120 game days}
  leash: lair

bandit_sentry: {facing: 0}

bandit_squad:
  kind: [bandit_fighter, bandit_fighter, bandit_fighter, bandit_archer]
  count: 5
  squad: raiding_party
  respawn: 5min

wolf_pack: {kind: grey_wolf, count: 5, squad: hunting_pack, respawn: 3min}
