cannon: {range: 1500, cooldown: 1s, spread: 20%}
turret: {range: 1400, cooldown: 1.2s, spread: 20%}
mining_laser: {range: 900, cooldown: 1s, spread: 10%}
missile: {range: 4000, cost: 40, cooldown: 10s, power: 4, spread: 10%, projectile_speed: 900}
rocket: {range: 2200, cooldown: [9s, 14s], power: 3, spread: 25%, projectile_speed: 700, priority: 1}
ion_bolt: {range: 2500, cooldown: 15s, projectile_speed: 1500, statuses: ionised, priority: 1}
afterburner: {kind: buff, target: self, cost: 30, cooldown: 20s, statuses: burning_hard}
patch_hull: {kind: heal, target: self, amount: 40%, cooldown: 20s}
