# Whoever begins a fight with the innocent is wanted for that long.
pilots: {innocent: 5min, hunts_wanted: true} # so that a pilot may shoot one who is wanted
civilians: {innocent: 5min, friends: [patrol]}
patrol: {innocent: 10min, hunts_wanted: true, enemies: [pirates], friends: [civilians]}
# They leave a pilot alone until they are shot at, or a scenario says otherwise.
pirates: {enemies: [patrol, civilians]}
# The patrol has nothing on them until they open fire.
claim_jumpers: {enemies: [civilians]}
