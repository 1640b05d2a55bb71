# docs/voice.md describes every key.
call_for_help:
  importance: important
  cue: watch/to_arms
  text:
    en: "To arms! {attacker} has drawn on the watch!"
    de: "Zu den Waffen! {attacker} greift die Wache an!"
help_acknowledged:
  text: {en: "Well struck, {helper}!", de: "Gut getroffen, {helper}!"}
help_thanked:
  text:
    en: "My thanks, {helper}. The town owes you {amount} coins."
    de: "Hab Dank, {helper}. Die Stadt schuldet dir {amount} Münzen."
murderer:
  importance: important
  text:
    en: "That is {attacker}, who murdered {victim}!"
    de: "Das ist {attacker}, schuld am Mord an {victim}!"

# What a role's holder says to a player. The rumours lead to the cult.
ashford_greeting:
  text:
    en: "Good day, {player}. Welcome to Ashford."
    de: "Guten Tag, {player}. Willkommen in Ashford."
  variants:
    - when: time.hour >= 19 or time.hour < 5
      text: {en: "It's late to be out, {player}.", de: "Noch so spät unterwegs, {player}?"}
saltmere_greeting:
  text: {en: "Fair winds, {player}.", de: "Guten Wind, {player}."}
weather:
  variants:
    - text: {en: "Rain by evening, I should think.", de: "Bis zum Abend gibt es Regen, denke ich."}
    - text: {en: "The wind is backing. I don't like it.", de: "Der Wind dreht. Das gefällt mir nicht."}
    - when: time.month == Frost or time.month == Yule
      text: {en: "The ground is like iron.", de: "Der Boden ist hart wie Eisen."}
childs_boast:
  text:
    en: "I saw the dragon once, and I didn't even cry."
    de: "Ich hab den Drachen mal gesehen und nicht mal geweint."
inn_welcome:
  text:
    en: "Come in, {player}! {name} keeps this house. What will you have?"
    de: "Herein, {player}! Dieses Haus führt {name}. Was darf es sein?"
hand_is_busy:
  text: {en: "Find a seat, and I'll be with you.", de: "Sucht Euch einen Platz, ich komme gleich."}
shop_greeting:
  text: {en: "{name}, {title}, at your service.", de: "{name}, {title}, zu Euren Diensten."}
mayors_speech:
  text:
    en: "There is no cult in Ashford, {player}. My wife assures me of it."
    de: "In Ashford gibt es keinen Kult, {player}. Das versichert mir meine Frau."
captains_warning:
  text:
    en: "Keep to the road on the downs. We clear the copse each Wednesday, and it fills again."
    de: "Bleibt in den Hügeln auf der Straße. Wir räumen das Wäldchen jeden Mittwoch, und es füllt sich wieder."
move_along:
  text: {en: "Move along, {player}.", de: "Weitergehen, {player}."}
smiths_pitch:
  text:
    en: "Bring me a dragon's scale, and I'll pay what it's worth."
    de: "Bringt mir eine Drachenschuppe, und ich zahle, was sie wert ist."
blessing:
  cue: chapel/peace
  text:
    en: "Peace on you, {player}. Odd, how fast our candles go."
    de: "Friede mit Euch, {player}. Seltsam, wie schnell unsere Kerzen schwinden."
  variants:
    - when: listener.health < 50%
      cue: chapel/wounded
      text: {en: "You are bleeding, {player}. Sit and rest.", de: "Ihr blutet, {player}. Setzt Euch und ruht."}
harbour_dues:
  text: {en: "Anything to declare, {player}?", de: "Etwas zu verzollen, {player}?"}
no_questions:
  text: {en: "I buy anything, and ask nothing.", de: "Ich kaufe alles und frage nichts."}
dragon_lore:
  text:
    en: "It sleeps on the crag for weeks, and wakes hungry."
    de: "Er schläft wochenlang auf dem Felsen und erwacht hungrig."
road_news:
  text:
    en: "Two hours from market to market, if you don't stop at the Halfway House."
    de: "Zwei Stunden von Markt zu Markt, wenn man nicht im Halfway House einkehrt."
miners_rumour:
  text:
    en: "There's good ore in the high seam. Wolves too, and worse above."
    de: "Im oberen Flöz liegt gutes Erz. Wölfe gibt es auch, und weiter oben Schlimmeres."
sweepers_rumour:
  text:
    en: "Red wax on the chapel stairs again. Every Marketday morning!"
    de: "Schon wieder rotes Wachs auf der Kapellentreppe. Jeden Markttagmorgen!"
shepherds_rumour:
  text:
    en: "Lights at the standing stones, on the 13th of every month."
    de: "Lichter am Steinkreis, am 13. jedes Monats."
cultists_plea:
  text:
    en: "Not so loud, {player}! The Ember spares its own."
    de: "Nicht so laut, {player}! Die Glut verschont die Ihren."
hierophants_threat:
  text:
    en: "So you know. It will come for your house first, {player}."
    de: "Ihr wisst es also. Euer Haus holt sie zuerst, {player}."

# What a player is told at a vacant post.
inn_is_shut:
  text:
    en: "The bar is shuttered. Nobody has kept it since {name}."
    de: "Der Ausschank ist geschlossen. Seit {name} hat ihn niemand geführt."
forge_is_cold:
  text:
    en: "The forge has been cold since {name} left it."
    de: "Die Esse ist kalt, seit {name} fort ist."
shop_is_shut:
  text:
    en: "A note on the door says: {title} wanted."
    de: "Auf einem Zettel an der Tür steht: {title} gesucht."

# For events.yaml.
dragon_is_coming:
  importance: important
  text:
    en: "A shadow crosses the roofs. The dragon! Get indoors!"
    de: "Ein Schatten zieht über die Dächer. Der Drache! In die Häuser!"
dragon_is_gone:
  text:
    en: "The dragon is gone. Smoke hangs over the town."
    de: "Der Drache ist fort. Rauch hängt über der Stadt."
storm_breaks:
  importance: important
  text:
    en: "A black wave rears over the piers."
    de: "Eine schwarze Woge bäumt sich über den Stegen auf."

# How people answer an inquiry. See `knowledge` in world.yaml.
was_at:
  text:
    en: "At {time} on {day} I was in the {place}."
    de: "Am {day} um {time}? Da war ich hier: {place}."
was_abroad:
  text:
    en: "At {time} on {day} I was out and about, in the {place}."
    de: "Am {day} um {time} war ich unterwegs ({place})."
was_asleep:
  text:
    en: "At {time} on {day} I was asleep."
    de: "Am {day} um {time} schlief ich."
saw:
  text:
    en: "At {time} on {day} I saw {people}."
    de: "Am {day} um {time} sah ich {people}."
saw_many:
  text:
    en: "At {time} on {day} there was a crowd. I remember {people}."
    de: "Am {day} um {time} war es voll. Ich erinnere mich an {people}."
saw_nobody:
  text:
    en: "At {time} on {day} I saw nobody."
    de: "Am {day} um {time} sah ich niemanden."
forgot:
  text:
    en: "At {time} on {day}? I could not say."
    de: "Am {day} um {time}? Das weiß ich nicht mehr."
saw_killing:
  text:
    en: "I saw {killer} kill {victim}, at {time} on {day}!"
    de: "Ich sah, wie {killer} am {day} um {time} {victim} tötete!"
heard_of_killing:
  text:
    en: "They say that {killer} killed {victim} on {day}."
    de: "Es heißt, {killer} habe am {day} {victim} getötet."
knows_of_body:
  text:
    en: "{victim} was found dead on {day} ({place})."
    de: "{victim} wurde am {day} tot aufgefunden ({place})."
no_news:
  text:
    en: "I have heard nothing."
    de: "Ich habe nichts gehört."
