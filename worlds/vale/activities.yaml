# What people are seen to be doing.
draw_water:
drink:
eat:
farm:
rest:
serve:
sleep:
stand_watch:
trade:
