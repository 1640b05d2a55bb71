#include "sim/society/knowledge/recall.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "sim/core/hash.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

// Of a crowd they remember the same faces each time.
void remember_company(const Gathering& gathering, RecordId person, Recollection& recollection) {
  std::vector<std::pair<std::uint64_t, const Sighted*>> others;
  others.reserve(gathering.people.size());
  for (const Sighted& other : gathering.people)
    if (other.id != person) others.emplace_back(hash_of(person.value, other.id.value), &other);
  recollection.crowded = others.size() > max_company;
  if (recollection.crowded) {
    std::ranges::nth_element(others, others.begin() + max_company);
    others.resize(max_company);
  }
  std::ranges::sort(others, {},
                    [](const auto& it) { return std::tie(it.second->name, it.second->id); });
  recollection.company.reserve(others.size());
  for (const auto& [lot, other] : others) recollection.company.push_back({other->id, other->name});
}

std::optional<Recollection> share_of(const RoundRecord& round, RecordId person) {
  for (const Gathering& gathering : round.gatherings) {
    const auto found = std::ranges::lower_bound(gathering.people, person, {}, &Sighted::id);
    if (found == gathering.people.end() || found->id != person) continue;
    Recollection share{round.at,        round.at,     gathering.map,
                       gathering.place, found->aware, found->hiding};
    if (found->aware && !gathering.place.empty()) remember_company(gathering, person, share);
    return share;
  }
  return std::nullopt;
}

bool goes_on_as(const Recollection& earlier, const Recollection& later, GameSpan every) {
  const auto substance = [](const Recollection& it) {
    return std::tie(it.map, it.place, it.aware, it.hiding, it.company, it.crowded);
  };
  return earlier.last + every == later.first && substance(earlier) == substance(later);
}

}  // namespace

bool keeps_rounds(const Moment& now) {
  return std::ranges::count(now.world.knowledge.sectors, now.sector) > 0;
}

RecordId round_id(const Moment& now, GameTime at) {
  const KnowledgeRules& rules = now.world.knowledge;
  const std::int64_t slots = rules.memory.ms / rules.every.ms + 1;
  return RecordId::from_hash(RecordType::round, hash_of(now.world.atlas.sectors[now.sector].name,
                                                        at.ms / rules.every.ms % slots));
}

std::vector<Recollection> trail_of(const Moment& now, const RecordBook& records,
                                   const PersonRecord& person) {
  std::vector<Recollection> trail;
  if (person.affairs) trail = person.affairs->recollections;
  bring_up_to_date(now, records, person.id, trail);
  return trail;
}

void bring_up_to_date(const Moment& now, const RecordBook& records, RecordId person,
                      std::vector<Recollection>& trail) {
  const KnowledgeRules& rules = now.world.knowledge;
  const GameTime oldest = now.time - rules.memory;
  const GameTime carried_until = trail.empty() ? GameTime{-1} : trail.back().last;
  std::erase_if(trail, [&](const Recollection& it) { return it.last < oldest; });

  std::vector<const RoundRecord*> rounds;
  for (const RoundRecord& round : records.all<RoundRecord>())
    if (round.at >= oldest && round.at > carried_until) rounds.push_back(&round);
  std::ranges::sort(rounds, {}, &RoundRecord::at);
  for (const RoundRecord* round : rounds) {
    std::optional<Recollection> share = share_of(*round, person);
    if (share && !trail.empty() && goes_on_as(trail.back(), *share, rules.every))
      trail.back().last = round->at;
    else if (share)
      trail.push_back(std::move(*share));
  }
}

std::string false_place(const World& world, const PersonRecord& person, const Recollection& truth,
                        GameTime time) {
  std::string claimed = truth.hiding ? world.atlas.places[person.home].name : "";
  if (person.affairs) {
    for (const Alibi& alibi : person.affairs->alibis)
      if (alibi.from <= time && time <= alibi.to) claimed = alibi.place;
  }
  return claimed == truth.place ? "" : claimed;
}

}  // namespace yonder::society
