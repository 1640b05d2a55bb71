#include "sim/society/knowledge/rumours.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "sim/core/hash.h"
#include "sim/core/random.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

// A round asks this of everybody, so it makes no list.
auto unfaded(const Moment& now, const PersonRecord& person) {
  return (person.affairs ? person.affairs->rumours : std::span<const Rumour>()) |
         std::views::filter([&](const Rumour& it) { return now.time < fades_at(now.world, it); });
}

bool would_learn(const Moment& now, const PersonRecord& person, const Rumour& rumour) {
  const GameTime fades = fades_at(now.world, rumour);
  if (rumour.culprit.id == person.id || fades <= now.time) return false;
  std::size_t known = 0;
  bool displaces = false;
  for (const Rumour& it : unfaded(now, person)) {
    if (it.death == rumour.death && !is_better(rumour, it)) return false;
    displaces |= it.death == rumour.death || fades_at(now.world, it) < fades;
    ++known;
  }
  return known < max_rumours || displaces;
}

}  // namespace

GameTime fades_at(const World& world, const Rumour& rumour) {
  return rumour.at + GameSpan{world.knowledge.news_lasts.ms >> rumour.retellings};
}

std::vector<const Rumour*> news_known_to(const Moment& now, const PersonRecord& person) {
  std::vector<const Rumour*> known;
  for (const Rumour& rumour : unfaded(now, person)) known.push_back(&rumour);
  return known;
}

bool is_better(const Rumour& one, const Rumour& other) {
  return std::pair(!one.culprit.id, one.retellings) <
         std::pair(!other.culprit.id, other.retellings);
}

Affairs& change_affairs(RecordBook& records, RecordId person) {
  Rare<Affairs>& affairs = records.change<PersonRecord>(person).affairs;
  return affairs ? *affairs : affairs.emplace();
}

void learn(const Moment& now, RecordBook& records, RecordId person, const Rumour& rumour) {
  const auto fades = [&](const Rumour& it) { return fades_at(now.world, it); };
  if (!would_learn(now, records.get<PersonRecord>(person), rumour)) return;
  std::vector<Rumour>& rumours = change_affairs(records, person).rumours;
  std::erase_if(
      rumours, [&](const Rumour& it) { return it.death == rumour.death || fades(it) <= now.time; });
  if (rumours.size() >= max_rumours) rumours.erase(std::ranges::min_element(rumours, {}, fades));
  rumours.push_back(rumour);
}

void gossip(const Moment& now, RecordBook& records, const Gathering& gathering) {
  const KnowledgeRules& rules = now.world.knowledge;
  std::vector<const PersonRecord*> talkers;  // learning adds no record, so these stay put
  // Gathered first, so that news takes one step at a round.
  std::map<RecordId, Rumour> told;
  for (const Sighted& present : gathering.people) {
    const auto* person = present.aware ? records.find<PersonRecord>(present.id) : nullptr;
    if (!person) continue;
    talkers.push_back(person);
    for (const Rumour& rumour : unfaded(now, *person)) {
      if (rumour.retellings >= rules.retellings) continue;
      const auto [best, is_first] = told.try_emplace(rumour.death, rumour);
      if (!is_first && is_better(rumour, best->second)) best->second = rumour;
    }
  }
  for (auto& [death, rumour] : told) {
    ++rumour.retellings;
    rumour.reported = false;
    for (const PersonRecord* listener : talkers) {
      if (!would_learn(now, *listener, rumour)) continue;
      Random dice{hash_of(now.seed, listener->id.value, death.value, now.time.ms)};
      if (dice.unit() < rules.gossip) learn(now, records, listener->id, rumour);
    }
  }
}

bool has_crime_to_report(const Moment& now, const PersonRecord& person) {
  return std::ranges::any_of(unfaded(now, person), [](const Rumour& it) {
    return it.culprit.id && it.retellings == 0 && !it.reported;
  });
}

}  // namespace yonder::society
