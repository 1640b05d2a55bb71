extends: soldier
overrides:
  fight:
    rules:
      - when: self.squad_role == flanker and target.distance < 2 and since(strike) < 0.8s and not self.casting
        do: [go_to_point: flank, wait: 1s]
      - do: attack
