delver: {faction: players, health: 200, damage: 12, run_speed: 5, skills: [strike, sling]}
chaplain: {faction: clergy, health: 60}

hound: {faction: garrison, health: 50, damage: 3, run_speed: 5.5, graph: garrison, skills: [strike]}
sentry: {faction: garrison, health: 60, damage: 4, graph: sentry, skills: [strike]}
wight: {faction: garrison, health: 80, damage: 5, graph: wight, skills: [strike]}
ogre:
  faction: garrison
  radius: 1
  height: 3
  health: 300
  damage: 10
  graph: garrison
  skills: [club]
