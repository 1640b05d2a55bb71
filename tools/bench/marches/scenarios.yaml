greeting: {parameters: {range: 6}, limit: {cooldown: 20s}}
