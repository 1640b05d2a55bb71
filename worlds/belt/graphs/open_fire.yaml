# For a shakedown that was not: even a ship that would rather run fights for a while.
root:
  force_success:
    time_limit: {for: 10s, do: attack}
