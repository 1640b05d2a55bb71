# A role has a post for each person whom people.csv gives it, and its day is in schedules.csv.
# When a holder dies, someone from the pool takes the post, and becomes of the role's kind.
innkeeper: {home: town, pool: wanderers, kind: villager}
guard: {home: town, pool: wanderers, kind: guard}
farmer: {home: town, pool: wanderers, kind: villager}
merchant: {home: town, pool: wanderers, kind: merchant}
