haven_patrol: &patrol
  kind: patrol
  count: 2
  respawn: 3min
  patrol: {along: haven_beat, formation: abreast, spacing: 200}
quarry_patrol: {<<: *patrol, patrol: {along: quarry_beat, formation: abreast, spacing: 200}}
narrows_patrol: {<<: *patrol, count: 3, patrol: {along: lane, formation: wedge, spacing: 200, pause: 10s}}
terminus_patrol: {<<: *patrol, patrol: {along: terminus_beat}}

pirate_wing:
  kind: pirate
  count: 3
  respawn: {least: 10min, most: 20min}
  patrol: {along: prowl, formation: wedge, spacing: 250, pause: 25s}

claim_jumper:
  respawn: {least: 12 game hours, most: 24 game hours}
