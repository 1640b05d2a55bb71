dock: {spot: berth}
mine:
sell:
