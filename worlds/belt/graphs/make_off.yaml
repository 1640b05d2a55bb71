# For a shakedown that was paid: it leaves the spot where its victim is.
parameters: {x: 0, y: 0, z: 0, distance: 3500}
root:
  intention:
    shown_as: making_off
    do:
      force_success:
        time_limit:
          for: 20s
          do: {flee_point: {x: x, y: y, z: z, distance: distance}}
