call_for_help:
  importance: important
  variants:
    - cue: help_1
      text:
        en: "Mayday! {attacker} is on me, and my shields are going."
        de: "Mayday! {attacker} greift an, und meine Schilde brechen ein."
    - cue: help_2
      text:
        en: "Under fire from {attacker}. Anyone in range, I pay for help."
        de: "Unter Beschuss von {attacker}. Wer hilft, wird bezahlt."
    - when: self.kind == patrol
      cue: help_patrol
      text:
        en: "Patrol to all ships: assist against {attacker}. There is a bounty."
        de: "Patrouille an alle: Helft gegen {attacker}. Es gibt ein Kopfgeld."
help_acknowledged:
  cue: help_acknowledged
  text: {en: "I see you, {helper}. Keep firing!", de: "Ich sehe dich, {helper}. Weiter feuern!"}
help_thanked:
  cue: help_thanked
  text:
    en: "That's the last of them. Thank you, {helper}: {amount} credits are yours."
    de: "Das war der Letzte. Danke, {helper}: {amount} Credits gehören dir."

shakedown_demand:
  importance: important
  cue: shakedown_demand
  text:
    en: "Cut your engines, {victim}. {toll} credits or {load} ore, in {seconds} seconds."
    de: "Triebwerke aus, {victim}. {toll} Credits oder {load} Erz, in {seconds} Sekunden."
  answers:
    money: {en: "Take the credits.", de: "Nimm die Credits."}
    cargo: {en: "Take the ore.", de: "Nimm das Erz."}
    refuse: {en: "Come and get it.", de: "Hol's dir doch."}
shakedown_paid:
  cue: shakedown_paid
  text: {en: "A pleasure. Fly safe.", de: "War mir ein Vergnügen. Guten Flug."}
shakedown_refused:
  importance: important
  cue: shakedown_refused
  text: {en: "Then I'll take it from the wreck.", de: "Dann hole ich es aus dem Wrack."}

escort_offer:
  cue: escort_offer
  text:
    en: "{pilot}, I pay {fee} credits for company to my next berth."
    de: "{pilot}, ich zahle {fee} Credits für Geleit bis zum nächsten Dock."
  answers:
    accept: {en: "Lead on.", de: "Flieg voraus."}
    decline: {en: "Not today.", de: "Heute nicht."}
escort_hired: {text: {en: "Stay close.", de: "Bleib in meiner Nähe."}}
escort_ambushed:
  importance: important
  text: {en: "Contacts! They were waiting for us.", de: "Kontakte! Sie haben auf uns gewartet."}
escort_lost: {text: {en: "I've lost you. The deal is off.", de: "Ich habe dich verloren. Der Auftrag ist hinfällig."}}
escort_failed:
  importance: important
  text: {en: "She's breaking up...", de: "Sie bricht auseinander ..."}
escort_paid: {text: {en: "Docked and whole. Here are your {fee}.", de: "Heil angedockt. Hier sind deine {fee}."}}

rumour_of_killing:
  text:
    en: "{victim} went down in {where}, {hours} h ago. They say it was {killer}."
    de: "{victim} ist vor {hours} h in {where} gefallen. Es heißt, es war {killer}."
rumour_of_death:
  text:
    en: "{victim} was lost in {where}, {hours} h ago. Nobody knows how."
    de: "{victim} ging vor {hours} h in {where} verloren. Niemand weiß, wie."
rumour_of_you:
  text:
    en: "I know what you did to {victim}. Keep your distance."
    de: "Ich weiß, was du {victim} angetan hast. Halt Abstand."
no_news:
  variants:
    - text: {en: "All quiet.", de: "Alles ruhig."}
    - text: {en: "Nothing you haven't heard.", de: "Nichts, was du nicht schon weißt."}

greeting:
  importance: chatter
  variants:
    - cue: greet
      text: {en: "Clear skies, {pilot}.", de: "Freie Bahn, {pilot}."}
    - when: self.has_role(miner)
      cue: greet_miner
      text: {en: "Mind the rocks, {pilot}.", de: "Achte auf die Brocken, {pilot}."}
    - when: self.has_role(trader)
      cue: greet_trader
      text: {en: "Buying or selling, {pilot}?", de: "Kaufst oder verkaufst du, {pilot}?"}
    - when: self.has_role(miner) and (time.hour >= 22 or time.hour < 6)
      cue: greet_miner_night
      text: {en: "Night shift too, {pilot}?", de: "Auch Nachtschicht, {pilot}?"}
    - when: self.has_role(trader) and (time.hour >= 22 or time.hour < 6)
      cue: greet_trader_night
      text: {en: "The market opens at six, {pilot}.", de: "Der Markt öffnet um sechs, {pilot}."}
    - when: self.has_role(survivor) and not self.in_combat
      cue: greet_survivor
      text: {en: "Don't creep up on me, {pilot}!", de: "Schleich dich nicht so an, {pilot}!"}
cold_greeting:
  importance: chatter
  text: {en: "We know your ship, {pilot}.", de: "Wir kennen dein Schiff, {pilot}."}

mayday_relayed:
  importance: chatter
  text: {en: "All ships: {ship} has sent a mayday.", de: "An alle: {ship} hat Mayday gefunkt."}
