pray: {spot: pew}
