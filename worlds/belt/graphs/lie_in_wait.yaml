# For a shakedown: it holds its place until its patience is gone, or it is shot at.
parameters:
  patience: 20s
root:
  rules:
    - name: wait_for_an_answer
      when: not self.in_combat
      do: {wait: patience}
