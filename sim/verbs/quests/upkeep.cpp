#include "sim/verbs/quests/upkeep.h"

#include <fmt/format.h>

#include "sim/far/quests/gazette.h"
#include "sim/far/quests/runs.h"
#include "sim/verbs/quests/objectives.h"

namespace yonder::verbs {
namespace {

constexpr Tick count_steps_every_ticks = ticks_per_second / 4;

void bring_up_to_date(Undertaking& undertaking) {
  undertaking.catch_up();
  waive_the_dead(undertaking);
}

graph::Objection obey_for_player(SectorState& state, RecordId id, const QuestDef& quest,
                                 const QuestOrder& order, EndingRef ending) {
  const auto* player = state.records.find<PlayerRecord>(id);
  if (!player || player->deleted) return "only a character has quests";
  Undertaking undertaking(state, id, quest);
  undertaking.catch_up();
  if (!order.ends) return undertaking.begin();
  if (!undertaking.entry()) return "they do not have it open";
  undertaking.end(ending);
  return std::nullopt;
}

}  // namespace

void look_after_quests(SectorState& state) {
  for (const Slain& slain : state.events.slain)
    for (const RecordId player : slain.players)
      if (state.records.has(player))
        for_open_quests(state, player, nullptr, [&](Undertaking& it) { count_kill(it, slain); });

  if (state.events.gazette_changed) {
    far::attend_to_gazette(state);
    for (const PlayerRecord& player : state.records.all<PlayerRecord>())
      for_open_quests(state, player.id, nullptr, bring_up_to_date);
    far::close_gazette(state);
  }

  if (state.now.world.quests.size() == 0) return;
  for (const Body& body : state.bodies.players()) {
    if ((state.now.tick + body.handle.slot) % count_steps_every_ticks != 0) continue;
    for_open_quests(state, body.id, nullptr, [&](Undertaking& undertaking) {
      bring_up_to_date(undertaking);
      if (body.alive()) count_steps(undertaking, body);
    });
  }
}

// Not by way of its definition, so that one which content has lost can be given up too.
Answer perform(SectorState& state, Body& body, const command::AbandonQuest& order) {
  const JournalEntry* open =
      society::entry_of(state.records.get<PlayerRecord>(body.id), order.quest);
  if (!open || !open->is_open()) return {Refusal::unknown_target, "no open quest has that name"};
  const QuestDef name_only{.name = order.quest};
  Undertaking(state, body.id, name_only).end({});
  return {};
}

graph::Objection obey(SectorState& state, const QuestOrder& order, Act& act) {
  const Catalog<QuestDef>& quests = state.now.world.quests;
  if (!quests.find(order.quest)) return fmt::format("the content has no quest '{}'", order.quest);
  const QuestDef& quest = quests[quests.find(order.quest)];
  const EndingRef ending = order.ending.empty() ? quest.fails : quest.endings.find(order.ending);
  if (!ending && !order.ending.empty())
    return fmt::format("the quest has no ending '{}'", order.ending);
  if (act.subject) return obey_for_player(state, act.subject, quest, order, ending);
  if (!quest.of_the_world) return "it is each player's own; name a player";
  if (quest.sector != state.now.sector) return "the quest has moved to another sector; try again";
  return order.ends ? far::stop_run(state, quest, ending) : far::start_run(state, quest);
}

}  // namespace yonder::verbs
