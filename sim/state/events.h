// How the domains report upward, without knowing who listens. Events last for one tick, or until
// scenarios have heard of them.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "sim/state/incident.h"
#include "sim/state/intent.h"
#include "sim/state/quest_records.h"
#include "sim/state/rulings.h"

namespace yonder {

// A hostile strike that was not missed, for those who care about nothing else.
struct Damaged {
  BodyHandle victim;
  BodyHandle attacker;
  Strike strike;
  Location where;
  bool fatal = false;
  RecordId credit;  // the attacker, or the player whose minion it is; may be none
};

// A skill or a status's turn has reached a body, whatever came of it.
struct Struck {
  BodyHandle target;
  BodyHandle source;  // may find nothing
  Strike strike;
  Location where;
  bool hostile = true;
};

// A summoning skill has landed.
struct Summoned {
  BodyHandle summoner;
  SkillRef skill;
};

struct Noise {
  BodyHandle maker;
  Location where;
  float loudness_m = 0;  // how far it carries to an ordinary ear
};

// A player has left for another sector.
struct Departed {
  RecordId player;
  Location to;
};

struct ReachedPortal {
  BodyHandle body;
  PortalRef portal;
};

// Something that scenarios may subscribe to.
struct Happening {
  RecordId source;  // whom it happened to
  TopicRef topic;
  RecordId other;  // the attacker, the killer, the target or the speaker; may be none
  std::vector<NamedDatum> values;
  std::int32_t links = 0;  // how many events, each raised by the last one's handler, led to it
  bool elsewhere = false;  // in another sector

  static void fields(auto& self, auto& field) {
    field("source", self.source);
    field("topic", self.topic);
    field("other", self.other);
    field("values", self.values);
    field("links", self.links);
  }
};

struct SpokenTo {
  BodyHandle listener;
  BodyHandle player;
};

struct Replied {
  std::int64_t question = 0;
  std::string answer;  // empty when none came
};

// A death, for the quests of the players who have the credit for it.
struct Slain {
  RecordId victim;
  KindRef kind;
  std::vector<RoleRef> roles;
  std::vector<RecordId> players;
};

struct Events {
  std::vector<Struck> struck;
  std::vector<Damaged> damaged;
  std::vector<Summoned> summoned;
  std::vector<ReachedPortal> reached_portals;
  std::vector<Noise> noises;
  std::vector<Departed> departed;
  std::vector<Ruling> rulings;
  std::vector<Incident> incidents;
  std::vector<Slain> slain;
  bool gazette_changed = false;
  GazetteIssue unshared;  // mailed to the other sectors as the tick ends

  // Scenarios take these away.
  std::vector<Happening> raised;
  std::vector<SpokenTo> spoken_to;
  std::vector<Replied> replied;
  std::vector<RecordId> unbodied;

  void note(Ruling ruling) {
    if (rulings.size() < max_rulings_per_tick) rulings.push_back(std::move(ruling));
  }
  void clear() {
    struck.clear();
    damaged.clear();
    slain.clear();
    gazette_changed = false;
    summoned.clear();
    reached_portals.clear();
    noises.clear();
    departed.clear();
    rulings.clear();
    incidents.clear();
  }
};

}  // namespace yonder
