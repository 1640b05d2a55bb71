# A skill deals its power times the damage of the kind that uses it.
strike: {range: 2, cooldown: 1s, spread: 15%}
bolt: {range: 15, cast_time: 1.5s, cooldown: 3s, power: 2, spread: 15%}
