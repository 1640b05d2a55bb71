staff: {range: 2, cooldown: 1s}

# The tables in volumes/ give these their range, their angle and their cast time.
claw: {shape: cone, hit_volumes: claw, cooldown: 1500ms}
tail_swipe: {shape: cone, hit_volumes: tail_swipe, cooldown: 5s, power: 2, priority: 1, target: second}
