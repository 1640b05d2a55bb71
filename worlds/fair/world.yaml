# Crowds, a map for each sort of crush. docs/crowds.md is a tour.
format: 1
name: fair

avoidance: true

players:
  kind: visitor
  start: ringside
