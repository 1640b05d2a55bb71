# Its hold on the vault's grate fails for good once it is badly hurt.
flags:
  vault_open: false
root:
  rules:
    - when: self.health < 50% and not flag.vault_open
      do: {set: {flag.vault_open: true}}
      fall_through: true
    - do: garrison
