#include "sim/far/wanted.h"

#include "sim/far/strife/strife.h"

namespace yonder::far {
namespace {

GameTime on_record(const RecordBook& records, RecordId id) {
  if (const auto* player = records.find<PlayerRecord>(id)) return player->wanted_until;
  if (const auto* person = records.find<PersonRecord>(id)) return person->wanted_until;
  const auto* monster = records.find<MonsterRecord>(id);
  return monster ? monster->wanted_until : GameTime{};
}

}  // namespace

GameTime wanted_until(const SectorState& state, RecordId id) {
  if (const Body* body = state.bodies.find(id)) return body->engagement.wanted_until;
  if (const FarFight* fight = state.strife ? state.strife->fight_of(id) : nullptr)
    return fight->forecast.wanted_until[state.strife->watched.at(id).slot];
  return on_record(state.records, id);
}

void recall_crimes(const SectorState& state, Body& body) {
  if (const GameTime until = on_record(state.records, body.id); until > state.now.time)
    body.engagement.wanted_until = until;
}

void record_crimes(SectorState& state, const Body& body) {
  const GameTime until = body.engagement.wanted_until;
  if (until == GameTime{} || body.is_minion() || until <= on_record(state.records, body.id)) return;
  if (body.is_player())
    state.records.change<PlayerRecord>(body.id).wanted_until = until;
  else if (body.id.type() == RecordType::person)
    state.records.change<PersonRecord>(body.id).wanted_until = until;
  else
    state.records.change<MonsterRecord>(body.id).wanted_until = until;
}

}  // namespace yonder::far
