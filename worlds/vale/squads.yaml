# docs/squads.md describes every key.
raiding_party:
  graph: raiding_party
  roles:
    archer: {kinds: [bandit_archer], takes_turns: false}
    anchor: {count: 1, fit: "if(self.squad_role == anchor, 100%, self.health - 1%)"} # goes straight in
    flanker:
  orders: [retreat]
  formation: wedge

hunting_pack:
  graph: hunting_pack
  attackers: 2
  turn: 3s
  formation: file
