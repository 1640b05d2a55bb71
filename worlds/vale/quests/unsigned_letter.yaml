# Each player has a cast of their own, which moves nobody: it only says whom to look for.
title: {en: The Unsigned Letter, de: Der Brief ohne Namen}
sector: town
fails: undeliverable

cast:
  sweetheart: {from: {guard: 3, merchant: 1}, if_dead: recast}

stages:
  the_pelts:
    text:
      en: "The teacher will not send the letter without a present."
      de: "Ohne ein Geschenk soll der Brief nicht hinaus."
    objectives:
      wolves: {kill: wolf, count: 2, text: {en: Kill two wolves in the wilds, de: Töte zwei Wölfe in der Wildnis}}
      pelt: {bring: {pelt: 1}, to: teacher, text: {en: Bring the teacher a pelt, de: Bring ein Fell zur Schule}}
    give: {letter: 1}
    say:
      en: "Take this to {sweetheart}, and do not say who sent it."
      de: "Bring das zu {sweetheart}, und verrate nicht, von wem es ist."
    stage: the_letter
  the_letter:
    text: {en: "The letter is for {sweetheart}.", de: "Der Brief ist für {sweetheart}."}
    objectives:
      deliver:
        bring: {letter: 1}
        to: sweetheart
        text: {en: "Give it to {sweetheart} ({sweetheart.title})", de: "Gib ihn {sweetheart} ({sweetheart.title})"}
        say: {en: "For me? I know this hand.", de: "Für mich? Diese Schrift kenne ich."}
      walk:
        escort: guard
        from: gatehouse
        to: market
        text: {en: Walk the noon round with a guard, de: Geh mittags mit einer Wache die Runde}
        optional: true
        give: {coin: 5}
    end: delivered

dialogue:
  offer:
    with: teacher
    offer: true
    say: {en: "Can you keep a secret, {player}?", de: "Kannst du schweigen, {player}?"}
    choices:
      accept: {text: {en: I can., de: Das kann ich.}, begin: true}
      decline: {text: {en: I doubt it., de: Wohl kaum.}}

endings:
  delivered:
    success: true
    text: {en: "{sweetheart} has the letter.", de: "{sweetheart} hat den Brief."}
    give: {coin: 25}
    experience: 60
  undeliverable:
    text: {en: There is nobody left to write to., de: "Es ist niemand mehr da, dem man schreiben könnte."}
    take: {letter: 1}
