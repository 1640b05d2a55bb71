raiding_party:
  graph: raiding_party
  attackers: 3
  roles:
    anchor: {count: 2}
    flanker:
