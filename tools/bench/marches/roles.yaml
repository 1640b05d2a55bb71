villager: {}
