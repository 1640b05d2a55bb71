# Held fast, it lashes out at whoever is nearest. Its grudge is unchanged when it breaks free.
extends: monster
overrides:
  fight:
    rules:
      - {name: lash_out, when: self.rooted, do: {attack: {target: nearest}}}
      - do: attack
