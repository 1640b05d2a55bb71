red_band: {kind: [red_healer, red_archer, red_fighter], count: 5, respawn: 1s}
blue_band: {kind: [blue_healer, blue_archer, blue_fighter], count: 5, respawn: 1s}
red_squad: {kind: red_raider, count: 5, squad: raiding_party, respawn: 1s}
blue_squad: {kind: blue_raider, count: 5, squad: raiding_party, respawn: 1s}
