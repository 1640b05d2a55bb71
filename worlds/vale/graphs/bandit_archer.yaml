# Plans each shot: reload on the way to cover, step out to a line of fire, and shoot.
extends: bandit_fighter
blackboard:
  loaded: true
subgraphs:
  fight_in_squad:
    root:
      plan: shoot_once
tasks:
  shoot_once:
    methods:
      - {when: loaded, steps: [take_aim, shoot]}
      - steps: [together: [reload, get_clear], take_aim, shoot]
  reload:
    do: {wait: 2s}
    effects: {loaded: true}
  get_clear:
    do:
      intention:
        shown_as: taking_cover
        do:
          force_success:
            time_limit:
              for: 2s
              do: {selector: [go_to_point: cover, go_to_point: kite]}
  take_aim:
    do:
      selector:
        - condition: target.in_sight and target.distance < 15
        - go_to_point: line_of_fire
        - close_in: 14
  shoot:
    when: loaded
    effects: {loaded: false}
    do: {time_limit: {for: 2s, do: {retry: {do: {use_skill: longbow}}}}}
