#include "sim/far/knowledge/inquest.h"

#include <algorithm>
#include <map>

#include "sim/core/hash.h"
#include "sim/far/knowledge/bystanders.h"
#include "sim/far/knowledge/corpses.h"
#include "sim/far/knowledge/witnesses.h"
#include "sim/society/knowledge/recall.h"
#include "sim/society/knowledge/rumours.h"
#include "sim/space/nearest.h"

namespace yonder::far {
namespace {

constexpr GameSpan look_at_informers_every = 2 * game_minute;

// `everybody` is in order of id, and so each gathering is.
RoundRecord round_of(const SectorState& state, const std::vector<Bystander>& everybody) {
  const Atlas& atlas = state.now.world.atlas;
  std::map<std::pair<MapRef, PlaceRef>, std::vector<Sighted>> by_place;
  for (const Bystander& it : everybody)
    by_place[{it.location.map, place_at(atlas, it.location)}].push_back(
        {it.id, std::string(it.name), it.aware, it.hiding});
  RoundRecord round{society::round_id(state.now, state.now.time),
                    atlas.sectors[state.now.sector].name, state.now.time};
  for (auto& [where, people] : by_place) {
    const auto [map, place] = where;
    round.gatherings.push_back(
        {atlas.maps[map].name, place ? atlas.places[place].name : "", std::move(people)});
  }
  return round;
}

void make_round(SectorState& state) {
  const std::vector<Bystander> everybody = bystanders_in(state);
  RoundRecord round = round_of(state, everybody);
  for (const Gathering& gathering : round.gatherings)
    if (!gathering.place.empty()) society::gossip(state.now, state.records, gathering);
  if (state.records.has(round.id))
    state.records.change<RoundRecord>(round.id) = std::move(round);
  else
    state.records.add(std::move(round));
  look_for_corpses(state, everybody);
  hear_witnesses(state, everybody);
}

bool is_round_due(const SectorState& state) {
  const Moment& now = state.now;
  if (!society::keeps_rounds(now) || now.time.ms % now.world.knowledge.every.ms != 0) return false;
  const auto* made = state.records.find<RoundRecord>(society::round_id(now, now.time));
  return !made || made->at != now.time;
}

}  // namespace

void found_inquest(const Moment& now, std::vector<Record>& records) {
  if (!society::keeps_rounds(now)) return;
  const std::string& keeper = now.world.atlas.sectors[now.sector].name;
  records.emplace_back(
      InquestRecord{RecordId::from_hash(RecordType::inquest, hash_of(keeper)), keeper});
}

const InquestRecord* inquest_in(const SectorState& state) {
  const std::span<const InquestRecord> all = state.records.all<InquestRecord>();
  return all.empty() ? nullptr : &all.front();
}

void attend_to_inquest(SectorState& state, RecordId id) {
  const Moment& now = state.now;
  if (!society::keeps_rounds(now)) {
    give_up_on_corpses(state, 0);
    return;
  }
  if (is_round_due(state)) make_round(state);
  guide_informers(state);
  const std::int64_t every = now.world.knowledge.every.ms;
  GameTime next{(now.time.ms / every + 1) * every};
  if (!inquest_in(state)->informers.empty())
    next = std::min(next, now.time + look_at_informers_every);
  state.due.set(id, next);
}

void pack_recollections(SectorState& state, RecordId id) {
  if (!society::keeps_rounds(state.now)) return;
  society::bring_up_to_date(state.now, state.records, id,
                            society::change_affairs(state.records, id).recollections);
}

}  // namespace yonder::far
