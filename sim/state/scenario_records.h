// What lasts of scenarios. They are kept by name, so that removing one strands nobody.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/ids.h"
#include "sim/core/time.h"
#include "sim/state/datum.h"

namespace yonder {

// Who decides whether somebody carries a scenario. These numbers are stored.
enum class Attachment : std::uint8_t { by_content = 0, attached = 1, detached = 2 };

// In the record of a person or a monster, once there is something to keep.
struct CarriedScenario {
  std::string scenario;
  Attachment attachment = Attachment::by_content;
  std::vector<NamedDatum> durable;

  static void fields(auto& self, auto& field) {
    field("scenario", self.scenario);
    field("attachment", self.attachment);
    field("durable", self.durable);
  }
};

// The right to act about a subject, and what the claimants have noted of it.
struct SubjectClaim {
  RecordId subject;
  std::vector<RecordId> claimants;  // the holder, and then the heirs in their order
  bool running = false;             // a turn was taken for it
  GameTime ends_at;
  std::vector<NamedDatum> notes;  // a Lua table, flattened

  bool operator==(const SubjectClaim&) const = default;
  static void fields(auto& self, auto& field) {
    field("subject", self.subject);
    field("claimants", self.claimants);
    field("running", self.running);
    field("ends_at", self.ends_at);
    field("notes", self.notes);
  }
};

struct SubjectCooldown {
  RecordId subject;  // none for the turns that named none
  GameTime until;
  RecordId taker;  // of the turn that started it; none when the end of a claim did

  static void fields(auto& self, auto& field) {
    field("subject", self.subject);
    field("until", self.until);
    field("taker", self.taker);
  }
};

// How often something has happened to a scenario, for operators.
struct Occurrences {
  std::string what;
  std::int64_t count = 0;
  GameTime last_at;
  std::string last;  // explains the latest

  static void fields(auto& self, auto& field) {
    field("what", self.what);
    field("count", self.count);
    field("last_at", self.last_at);
    field("last", self.last);
  }
};

// What an operator has put in place of content's limits. Below zero, content's stands.
struct ChangedLimits {
  std::int64_t every_ms = -1;  // on the calendar, as the cooldown is
  std::int32_t burst = -1;
  std::int64_t cooldown_ms = -1;
  std::int32_t concurrent = -1;
  static void fields(auto& self, auto& field) {
    field("every_ms", self.every_ms);
    field("burst", self.burst);
    field("cooldown_ms", self.cooldown_ms);
    field("concurrent", self.concurrent);
  }
};

// One scenario's limits in one sector, once it has run there or an operator has changed them.
struct ScenarioRecord {
  static constexpr RecordType type = RecordType::scenario;
  RecordId id;
  std::string keeper;  // that sector
  std::string scenario;
  // Each turn puts this forward, and none is given while it is a whole burst ahead of the calendar.
  GameTime turns_until;
  std::vector<SubjectCooldown> cooldowns;
  std::vector<SubjectClaim> claims;  // those that name a player, in order of subject
  std::vector<Occurrences> counts;
  ChangedLimits changed;

  static void fields(auto& self, auto& field) {
    field("id", self.id);
    field("keeper", self.keeper);
    field("scenario", self.scenario);
    field("turns_until", self.turns_until);
    field("cooldowns", self.cooldowns);
    field("claims", self.claims);
    field("counts", self.counts);
    field("changed", self.changed);
  }
};

}  // namespace yonder
