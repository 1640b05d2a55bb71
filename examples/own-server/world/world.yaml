format: 1
name: parade
players: {kind: visitor, start: {map: yard, x: 10, z: 10}}
