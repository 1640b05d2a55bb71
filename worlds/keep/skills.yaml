strike: {range: 2, cooldown: 1s, spread: 15%}
sling: {range: 20, cooldown: 2s, spread: 15%}
club: {range: 2.5, cooldown: 2s, spread: 20%}
