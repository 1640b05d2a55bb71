work:
rest:
