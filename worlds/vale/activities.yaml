# What people are seen to be doing, and the type of spot that they look for. With no type, or in a
# place that lacks it, any ground will do.
sleep: {spot: bed}
eat: {spot: seat}
drink: {spot: seat}
dice: {spot: seat}
read: {spot: desk}
pray: {spot: pew}
train: {spot: dummy}
trade: {spot: stall}
serve: {spot: counter}
bake: {spot: counter}
forge: {spot: anvil}
browse:
chat:
clean:
cook:
dance:
dig:
draw_water:
farm:
fish:
haul:
herd:
play:
preach:
rest:
stand_watch:
teach:

# Only the cult does this, so clients are told that it is prayer.
chant:
