villager:
