hound:
  patrol: {along: east_walk}
