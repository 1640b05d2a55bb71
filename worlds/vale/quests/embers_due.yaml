# A murder that really happens, with another culprit each time. docs/quests.md describes every key,
# and docs/casting.md the cast and the plot.
title: {en: "The Ember's Due", de: "Der Zoll der Glut"}
scope: world
sector: town
starts: {days: Monday, at: "20:30", rest: 21 game days} # once the pious have left the nave
lasts: 4 game days # as long as people remember
repeat: always
fails: gone_cold

cast:
  culprit:
    from: {tavern_hand: 60, sweeper: 30, alewife: 10}
    role: cultist
    routine: under_suspicion
    if_dead: taken_to_the_grave
  # Both are drawn as the culprit is, and keep the same hours.
  framed: {like: culprit, if_dead: carry_on}
  bystander: {like: culprit, if_dead: carry_on}
  victim: {from: [farmer, miner, greybeard], where: not self.has_role(cultist), if_dead: recast}
  witness:
    from: housekeeper
    where: self.has_role(townsman) and not self.has_role(cultist)
    routine: under_suspicion
    if_dead: carry_on
  # Somebody must find the body, whoever has died by then.
  finder: {from: housekeeper, where: self.has_role(townsman), if_dead: recast}
groups:
  suspects: [culprit, framed, bystander]

plot:
  - {lock: [culprit, victim], place: crypt, for: 12 game hours}
  - {lock: [framed, bystander, witness], place: nave, activity: pray, for: 12 game hours}
  - gather: [suspects, victim, witness]
  - wait: 30 game minutes
  - {kill: victim, by: culprit, cause: a knife}
  - {lie: culprit, place: nave}
  - wait: 20 game minutes
  # The culprit slips up the stairs and kneels with the rest, and so knows who was there.
  - {lock: culprit, place: nave, activity: pray, for: 12 game hours}
  - gather: culprit
  - wait: 30 game minutes
  - {lock: finder, place: crypt, for: 12 game hours}
  - await_finding: victim
  - release: [suspects, witness, finder]
  - open

stages:
  the_crypt:
    text:
      en: "{victim} was knifed under the chapel on {victim.died_on}, at about {victim.died_at}."
      de: "{victim} wurde am {victim.died_on} gegen {victim.died_at} unter der Kapelle erstochen."
    objectives:
      search:
        reach: crypt
        text: {en: Search the crypt under the chapel, de: Durchsuche die Gruft unter der Kapelle}
        clue: letter
    stage: the_suspects
  the_suspects:
    text:
      en: "Three were seen going into the chapel: {suspects}. The watch keeps them in the taproom, and takes them to prayers at nine. Name the killer to their face; you will get one try."
      de: "Drei gingen in die Kapelle: {suspects}. Die Wache hält sie im Schankraum fest und führt sie um neun zum Gebet. Sag es dem Täter ins Gesicht; du hast nur einen Versuch."
    objectives:
      question:
        talk: suspects
        text: {en: Question the suspects, de: Befrage die Verdächtigen}
        optional: true
      hear_witness:
        talk: witness
        text: {en: "Hear {witness}, who prayed there that night", de: "Höre {witness} an, zur Tatzeit in der Kapelle"}
        optional: true

clues:
  letter:
    en: 'A note by the blood: "Come below the chapel tonight, and bring what you owe. {framed}"'
    de: 'Ein Zettel beim Blut: "Komm heute Nacht unter die Kapelle und bring, was du schuldest. {framed}"'
  forgery:
    en: "{framed} swears that the note is in another hand."
    de: "{framed} schwört, der Zettel sei von fremder Hand."

dialogue:
  # Of the exchanges that a speaker could open with, the first that suits is taken.
  offer_by_heir:
    with: innkeeper
    offer: true
    when: has_predecessor(innkeeper)
    say:
      en: "{innkeeper.predecessor} kept this bar until {innkeeper.predecessor.died_on}, and died of {innkeeper.predecessor.cause}. Now there is {victim} to think of too. Will you find the killer, {player}?"
      de: "{innkeeper.predecessor} führte dieses Haus bis {innkeeper.predecessor.died_on} und starb an {innkeeper.predecessor.cause}. Und nun noch {victim}. Findest du den Mörder, {player}?"
    choices: &answers
      accept: {text: {en: I will., de: Das werde ich.}, begin: true}
      decline: {text: {en: Not now., de: Nicht jetzt.}}
  offer:
    with: innkeeper
    offer: true
    say:
      en: "They found {victim} dead under the chapel, and it may be one of my own people. Will you find the killer, {player}?"
      de: "Man fand {victim} tot unter der Kapelle, und vielleicht war es jemand von meinen Leuten. Findest du den Mörder, {player}?"
    choices: *answers
  reminder_by_heir:
    with: innkeeper
    when: has_predecessor(innkeeper)
    say:
      en: "{innkeeper.predecessor} died of {innkeeper.predecessor.cause} on {innkeeper.predecessor.died_on}. What was promised, I will pay."
      de: "{innkeeper.predecessor} starb am {innkeeper.predecessor.died_on} an {innkeeper.predecessor.cause}. Was versprochen war, zahle ich."
  reminder:
    with: innkeeper
    say:
      en: "Anyone can say where they were. Ask the others whether they were seen there."
      de: "Jeder kann sagen, wo er war. Frag die anderen, ob man ihn dort sah."

  # All three have the same words and the same choices. Only what really happened tells them apart.
  suspect:
    with: suspects
    during: the_suspects
    say: {en: "Ask what you like.", de: "Frag, was du willst."}
    choices:
      where:
        text: {en: "Where were you at {victim.died_at}?", de: "Wo warst du um {victim.died_at}?"}
        ask: whereabouts
        at_death_of: victim
        then: suspect
      whom: &whom
        text: {en: "Whom did you see at {victim.died_at}?", de: "Wen hast du um {victim.died_at} gesehen?"}
        ask: company
        at_death_of: victim
        then: suspect
      letter:
        text: {en: "This note has your name on it.", de: "Auf diesem Zettel steht dein Name."}
        when: self.plays(framed) and not has_clue(forgery)
        say: {en: "That is not my hand!", de: "Das ist nicht meine Schrift!"}
        clue: forgery
        then: suspect
      accuse:
        text: {en: "You killed {victim}.", de: "Du hast {victim} getötet."}
        then: [confession_at_the_inn, confession, denial]
      leave: &leave {text: {en: That is all., de: Das ist alles.}}
  confession_at_the_inn:
    when: self.plays(culprit) and cast_from(culprit, tavern_hand)
    say:
      en: "I have poured your ale, and you never saw the ash on my sleeve. The Ember was owed a life."
      de: "Ich habe dir eingeschenkt, und nie sahst du die Asche an meinem Ärmel. Die Glut forderte ein Leben."
    end: justice
  confession:
    when: self.plays(culprit)
    say: {en: "The Ember was owed a life.", de: "Die Glut forderte ein Leben."}
    end: justice
  denial:
    say: {en: "I never left my pew!", de: "Ich habe meine Bank nie verlassen!"}
    end: wrong_neck
  witness:
    with: witness
    say: {en: "I was in the nave all evening.", de: "Ich war den ganzen Abend im Kirchenschiff."}
    choices:
      whom: {<<: *whom, then: witness}
      leave: *leave

endings:
  justice:
    success: true
    text:
      en: "{culprit} killed {victim} for the Ember Circle, and forged the note."
      de: "{culprit} tötete {victim} für den Kreis der Glut und fälschte den Zettel."
    uncover: culprit
    give: {coin: 150}
    experience: 200
  wrong_neck:
    text:
      en: "You accused an innocent, and nobody will listen to you now. The killer of {victim} goes free."
      de: "Du hast Unschuldige beschuldigt, und niemand hört dir mehr zu. Der Mord an {victim} bleibt ungesühnt."
  taken_to_the_grave:
    text:
      en: "{culprit} is dead, with a bloody knife sewn into one sleeve. Nobody will stand trial."
      de: "{culprit} ist tot, ein blutiges Messer im Ärmel eingenäht. Niemand kommt vor Gericht."
    give: {coin: 20}
  gone_cold:
    text: {en: The trail has gone cold., de: Die Spur ist kalt.}
