# Keeps to its course, whatever happens to it.
root:
  rules:
    - do: patrol
