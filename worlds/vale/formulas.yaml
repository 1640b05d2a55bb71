# Equals never miss each other unless one of them can dodge.
hit: 1 - 0.03 * (target.level - user.level) - target.dodge / 100
critical: user.finesse / 100
critical_times: 1.5
mitigation: target.armour / (target.armour + 100)
