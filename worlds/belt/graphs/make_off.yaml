# For a shakedown that was paid: it backs away with its guns on its target, and then forgets them.
parameters:
  distance: 3500
root:
  intention:
    shown_as: making_off
    do:
      - force_success:
          time_limit: {for: 20s, do: {flee: distance}}
      - calm_down
