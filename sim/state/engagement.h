// The part of a body that knows whom it has noticed and whom it is fighting.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/core/ids.h"
#include "sim/core/time.h"
#include "sim/state/handle.h"
#include "sim/state/refs.h"
#include "sim/state/tactics_definitions.h"

namespace yonder {

constexpr std::size_t max_threats = 128;

// Another body, as it was when last perceived.
struct Percept {
  BodyHandle who;
  Vec3 position{};
  float health = 1;  // the fraction of full
  Tick at = 0;
  bool in_sight = false;
  bool fair_game = false;  // an enemy that it has cause to start a fight with, or to shun
  bool ally = false;
  bool casting = false;
  bool wanted = false;
  bool would_help = false;  // an ally that is idle, and answers calls
  std::vector<StatusRef> statuses;
  Sense sense = Sense::sight;  // that last told of it
  bool enemy = false;          // in sight or not
  bool searched = false;       // it has looked for them there, in vain
  Vec3 facing{0, 0, 1};
  BodyHandle target;
  KindRef kind;  // none for one whom it has only heard

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("position", self.position);
    field("health", self.health);
    field("at", self.at);
    field("in_sight", self.in_sight);
    field("fair_game", self.fair_game);
    field("ally", self.ally);
    field("casting", self.casting);
    field("wanted", self.wanted);
    field("would_help", self.would_help);
    field("statuses", self.statuses);
    field("sense", self.sense);
    field("enemy", self.enemy);
    field("searched", self.searched);
  }
};

// A higher claim on a body's attention beats any amount of threat.
enum class Claim : std::uint8_t { unseen, last_resort, plain, picked, taunt, fixation };

// Whether a body can get at an enemy.
enum class Reach : std::uint8_t {
  open,       // as far as it knows, it can walk there, or strike from where it may stand
  sheltered,  // it can strike, but they stand on safe ground that is barred to it
  none,
};

struct Threat {
  BodyHandle who;
  float amount = 0;
  Claim claim = Claim::plain;  // derived from statuses at each tick
  Reach reach = Reach::open;
  mutable std::uint16_t recalled_at = 0;  // where in its memory they last were; only a guess
  Tick searched_at = 0;                   // for a way to them

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("amount", self.amount);
    field("claim", self.claim);
    field("reach", self.reach);
    field("searched_at", self.searched_at);
  }
};

// Players keep no threat, so this is what holds two of them in a fight.
struct Rival {
  BodyHandle who;
  Tick until = 0;

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("until", self.until);
  }
};

// Both sides of a fight keep one, so that each later blow is judged as the first was.
struct Feud {
  RecordId with;
  GameTime ends;
  bool criminal = false;  // this side began it, against someone innocent

  static void fields(auto& self, auto& field) {
    field("with", self.with);
    field("ends", self.ends);
    field("criminal", self.criminal);
  }
};

// What is forgotten when a fight ends. A tick of zero is never.
struct Fight {
  Tick call_heard_at = 0;
  Tick unreachable_since = 0;
  Tick provoked_at = 0;  // by the last attack on it
  Tick last_blow = 0;    // given or taken
  Vec3 called_from{};
  bool called = false;
  bool fetched = false;
  bool recruited = false;  // it came to help, and so calls nobody
  BodyHandle picked;       // by a selector or its squad

  static void fields(auto& self, auto& field) {
    field("provoked_at", self.provoked_at);
    field("last_blow", self.last_blow);
    field("unreachable_since", self.unreachable_since);
    field("call_heard_at", self.call_heard_at);
    field("called_from", self.called_from);
    field("called", self.called);
    field("fetched", self.fetched);
    field("recruited", self.recruited);
    field("picked", self.picked);
  }
};

struct Engagement {
  Tick began = 0;         // the fight that it is in
  Tick born_at = 0;       // when its life began, if that was in a near cell
  Tick ended = 0;         // when it ran out of enemies; zero once its brain has had time to notice
  Tick evaded_at = 0;     // when it last gave up
  GameTime wanted_until;  // zero once that has passed

  Vec3 held_at{};  // where it last stood inside its hard limit
  bool held = false;
  bool at_limit = false;  // it was stopped there in this tick

  bool serves_player = false;
  FactionRef side;  // a minion's, in place of its kind's

  std::vector<Rival> rivals;
  std::vector<Feud> feuds;
  Fight fight;

  static void fields(auto& self, auto& field) {
    field("began", self.began);
    field("born_at", self.born_at);
    field("ended", self.ended);
    field("evaded_at", self.evaded_at);
    field("fight", self.fight);
    field("rivals", self.rivals);
    field("feuds", self.feuds);
    field("wanted_until", self.wanted_until);
    field("held_at", self.held_at);
    field("held", self.held);
    field("side", self.side);
    field("serves_player", self.serves_player);
  }
};

}  // namespace yonder
