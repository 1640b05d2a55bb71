// One player's dealings with one quest. A step and its rewards are made in one tick, so one commit
// has both or neither.
#pragma once

#include <functional>
#include <optional>

#include "sim/graph/graph.h"
#include "sim/society/quests/standpoint.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

class Undertaking {
 public:
  // The speaker, who may be null, is a person's body. No body may come or go while this lives.
  Undertaking(SectorState& its_state, RecordId its_player, const QuestDef& its_quest,
              const Body* its_speaker = nullptr)
      : state(its_state), player_id(its_player), quest(its_quest), speaker(its_speaker) {}

  const PlayerRecord& player() const { return state.records.get<PlayerRecord>(player_id); }
  // Null unless it is open.
  const JournalEntry* entry() const;
  JournalEntry& change();
  // None unless it is open, at a stage that content has.
  StageRef stage() const;

  // With the player's cast, or before they begin with that of the world's run.
  society::Standpoint standpoint() const;
  bool suits(const Condition* condition) const;

  graph::Objection bar_to_beginning() const;
  graph::Objection begin();

  // Whether they could begin, and have what it takes from them.
  bool can_meet(const Upshot& upshot) const;
  // Before the quest is open, and after it has ended, it only says its lines.
  void apply(const Upshot& upshot);
  void say(LineRef line);

  Headway& headway(const ObjectiveDef& objective);
  bool is_pending(const ObjectiveDef& objective) const;
  void complete(const ObjectiveDef& objective);

  // No ending abandons it.
  void end(EndingRef ending);

  // Brings it into line with the gazette and the calendar.
  void catch_up();

  SectorState& state;
  const RecordId player_id;
  const QuestDef& quest;
  const Body* const speaker;

 private:
  std::optional<JournalEntry> next_entry(graph::Objection& objection) const;
  void tell(QuestChange what, const std::string& name = {});
  void exchange_goods(const Upshot& upshot);
  void hear_testimony(const Upshot& upshot);
  void reveal(const Upshot& upshot);
  void enter(StageRef next);
  void end_stage_if_done();
  void follow_run();
  void mourn();

  bool has_ended_here_ = false;
  int stages_entered_ = 0;
};

// With each of a player's open quests that content has.
void for_open_quests(SectorState& state, RecordId player, const Body* speaker,
                     const std::function<void(Undertaking&)>& visit);

}  // namespace yonder::verbs
