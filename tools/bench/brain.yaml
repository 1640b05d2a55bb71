# The tree of `yonder bench brain`, whose baseline in brain.cpp is the same logic as plain `if`s.
root:
  active_selector:
    - active_sequence:
        - condition: hp < 2
        - act: {code: 1, ticks: 10}
    - active_sequence:
        - condition: hp < 20
        - condition: dist < 30
        - act: {code: 2, ticks: 6}
    - active_sequence:
        - condition: home > 94
        - act: {code: 3, ticks: 8}
    - active_sequence:
        - condition: dist < 30
        - active_selector:
            - active_sequence:
                - condition: dist < 10
                - act: {code: 4, ticks: 3}
            - act: {code: 5, ticks: 5}
    - sequence:
        - act: {code: 6, ticks: 1}
        - act: {code: 7, ticks: 8}
        - act: {code: 8, ticks: 4}
