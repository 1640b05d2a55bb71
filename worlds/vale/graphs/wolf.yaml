# A monster that roams wider, and mauls whenever it can.
extends: monster
parameters:
  roam: 10
overrides:
  fight:
    rules:
      - {when: can_use(maul) or self.casting, do: {use_skill: maul}}
      - do: attack
