// A sketch for fights whose outcome can be worked out by hand: its monsters stand still until
// something happens, nobody heals by resting, and every blow is exact.
#pragma once

#include <string>

#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {

// Players are `hero`s. A kind can merge `*beast`, which is neutral and runs the graph `monster`,
// `*brute`, which is the same but hostile to players, or `*post`, which only picks a target.
Sketch arena(const std::string& kinds = "", const std::string& combat = "{}");

class Arena : public Stage {
 public:
  using Stage::Stage;

  RecordId join_as(const std::string& kind, const std::string& name, float x, float z);
  // The skill must be accepted. It returns once the skill is ready again.
  void cast(RecordId player, const std::string& skill, RecordId target, int times = 1);

  // Negative for someone who is not on the table.
  float threat(RecordId monster, RecordId who) const;
  RecordId id_of(BodyHandle handle) const;
  // After its brain's next turn.
  RecordId target_of(RecordId monster);
  bool fights(RecordId id) const { return body(id) && body(id)->in_combat; }
  bool evades(RecordId id) const { return body(id) && body(id)->state == BodyState::evading; }
  bool is_home_and_whole(RecordId id) const;
  float x_of(RecordId id) const { return location(id).position.x; }
  int strikes_by(RecordId attacker) const;
  const SectorState& field() const;

  bool starts_fighting(RecordId id, double seconds);
  bool starts_evading(RecordId id, double seconds);
};

}  // namespace yonder::test
