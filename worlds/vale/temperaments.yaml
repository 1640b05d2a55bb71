# A temperament tilts what someone picks in a loose row, and schedules.csv also asks for it to decide
# where an evening is spent.
homely: {share: 4, likes: {cook: 3, clean: 2, dice: 0.2}}
sociable: {share: 3, likes: {drink: 3, chat: 3, dance: 4, read: 0.3}, people: [marta, gil]}
pious: {share: 1, likes: {pray: 5, drink: 0, dice: 0}}
bookish: {share: 1, likes: {read: 5, dance: 0.2}}
restless: {share: 1, likes: {train: 4, dice: 3, rest: 0.2}}
