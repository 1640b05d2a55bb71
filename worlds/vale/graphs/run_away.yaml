# A tree for others to use as a node, or to be interrupted with.
parameters:
  distance: 15
root:
  intention:
    shown_as: running_to_hide
    do:
      - choose_target
      - force_success:
          time_limit: {for: 6s, do: {flee: distance}}
      - calm_down
