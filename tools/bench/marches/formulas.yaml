hit: 0.95
critical: 0.1
critical_times: 1.5
mitigation: target.armour / (target.armour + 100)
