call_for_help: "To arms! {attacker} has drawn on the watch!"

# What a role's holder says to a player. The rumours lead to the cult.
ashford_greeting: "Good day, {player}. Welcome to Ashford."
saltmere_greeting: "Fair winds, {player}."
weather: "Rain by evening, I should think."
childs_boast: "I saw the dragon once, and I didn't even cry."
inn_welcome: "Come in, {player}! {name} keeps this house. What will you have?"
hand_is_busy: "Find a seat, and I'll be with you."
shop_greeting: "{name}, {title}, at your service."
mayors_speech: "There is no cult in Ashford, {player}. My wife assures me of it."
captains_warning: "Keep to the road on the downs. We clear the copse each Wednesday, and it fills again."
move_along: "Move along, {player}."
smiths_pitch: "Bring me a dragon's scale, and I'll pay what it's worth."
blessing: "Peace on you, {player}. Odd, how fast our candles go."
harbour_dues: "Anything to declare, {player}?"
no_questions: "I buy anything, and ask nothing."
dragon_lore: "It sleeps on the crag for weeks, and wakes hungry."
road_news: "Two hours from market to market, if you don't stop at the Halfway House."
miners_rumour: "There's good ore in the high seam. Wolves too, and worse above."
sweepers_rumour: "Red wax on the chapel stairs again. Every Marketday morning!"
shepherds_rumour: "Lights at the standing stones, on the 13th of every month."
cultists_plea: "Not so loud, {player}! The Ember spares its own."
hierophants_threat: "So you know. It will come for your house first, {player}."

# What a player is told at a vacant post.
inn_is_shut: "The bar is shuttered. Nobody has kept it since {name}."
forge_is_cold: "The forge has been cold since {name} left it."
shop_is_shut: "A note on the door says: {title} wanted."

# For events.yaml.
dragon_is_coming: "A shadow crosses the roofs. The dragon! Get indoors!"
dragon_is_gone: "The dragon is gone. Smoke hangs over the town."
storm_breaks: "A black wave rears over the piers."
