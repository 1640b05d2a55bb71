strike: {range: 2, cooldown: 1s, spread: 15%, noise: 10}
gash: {range: 2.5, cast_time: 1s, cooldown: 8s, power: 2, statuses: bleeding, priority: 1}
arrow: {range: 25, cooldown: 1s, projectile_speed: 40, spread: 15%}
sweep: {range: 4, cooldown: 5s, shape: cone, angle: 180}
spark: {range: 12, cast_time: 1s, cooldown: 2s, spread: 15%}
mend: {kind: heal, range: 20, cost: 20, cast_time: 1.5s, cooldown: 4s, power: 4, priority: 3, when: ally.health < 60%}
