# A skill deals its power times the damage of the kind that uses it.
strike: {range: 2, cooldown: 1s, spread: 15%}
bolt: {range: 18, cast_time: 1.5s, cooldown: 3s, power: 2, spread: 15%}
bite: {range: 2, cooldown: 1.2s, spread: 20%}
maul: {range: 2.5, cast_time: 1s, cooldown: 8s, power: 3, spread: 20%}
crossbow: {range: 15, cast_time: 500ms, cooldown: 2s, power: 1.5, spread: 15%}
drink_potion: {kind: heal, amount: 60, cooldown: 10s, target: self}
