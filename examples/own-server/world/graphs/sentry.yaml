root:
  rules:
    - {when: self.east_of_home > 8, do: go_home}
    - do: {march: 6}
