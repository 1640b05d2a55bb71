# The vale's own stats, which formulas.yaml gives their meaning.
armour: {default: 0}
dodge: {default: 0} # percent
finesse: {default: 0} # percent
