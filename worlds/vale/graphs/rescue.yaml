# The director runs this in a companion's place, until the player whom it rescues is safe.
root:
  intention:
    shown_as: rescuing
    do:
      rules:
        - {when: finds(wards_attacker) > 0, do: {pick_target: wards_attacker}, fall_through: true}
        - {when: ward.distance > 10, do: {go_to_ward: 6}}
        - {when: finds(wards_attacker) > 0 and can_use(taunt), do: {use_skill: taunt}}
        - do: attack
