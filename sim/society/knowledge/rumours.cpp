#include "sim/society/knowledge/rumours.h"

#include <algorithm>
#include <map>

#include "sim/core/hash.h"
#include "sim/core/random.h"
#include "sim/state/world.h"

namespace yonder::society {

GameTime fades_at(const World& world, const Rumour& rumour) {
  return rumour.at + GameSpan{world.knowledge.news_lasts.ms >> rumour.retellings};
}

std::vector<const Rumour*> news_known_to(const Moment& now, const PersonRecord& person) {
  std::vector<const Rumour*> known;
  if (!person.affairs) return known;
  for (const Rumour& rumour : person.affairs->rumours)
    if (now.time < fades_at(now.world, rumour)) known.push_back(&rumour);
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
  if (rumour.culprit.id == person || fades(rumour) <= now.time) return;
  const std::vector<const Rumour*> known = news_known_to(now, records.get<PersonRecord>(person));
  const bool knows_as_much = std::ranges::any_of(known, [&](const Rumour* it) {
    return it->death == rumour.death && !is_better(rumour, *it);
  });
  const bool has_no_room =
      known.size() >= max_rumours && std::ranges::all_of(known, [&](const Rumour* it) {
        return it->death != rumour.death && fades(*it) >= fades(rumour);
      });
  if (knows_as_much || has_no_room) return;
  std::vector<Rumour>& rumours = change_affairs(records, person).rumours;
  std::erase_if(
      rumours, [&](const Rumour& it) { return it.death == rumour.death || fades(it) <= now.time; });
  if (rumours.size() >= max_rumours) rumours.erase(std::ranges::min_element(rumours, {}, fades));
  rumours.push_back(rumour);
}

void gossip(const Moment& now, RecordBook& records, const Gathering& gathering) {
  const KnowledgeRules& rules = now.world.knowledge;
  std::vector<RecordId> talkers;
  // Gathered first, so that news takes one step at a round.
  std::map<RecordId, Rumour> told;
  for (const Sighted& present : gathering.people) {
    const auto* person = present.aware ? records.find<PersonRecord>(present.id) : nullptr;
    if (!person) continue;
    talkers.push_back(present.id);
    for (const Rumour* rumour : news_known_to(now, *person)) {
      if (rumour->retellings >= rules.retellings) continue;
      const auto [best, is_first] = told.try_emplace(rumour->death, *rumour);
      if (!is_first && is_better(*rumour, best->second)) best->second = *rumour;
    }
  }
  for (auto& [death, rumour] : told) {
    ++rumour.retellings;
    rumour.reported = false;
    for (const RecordId listener : talkers) {
      Random dice{hash_of(now.seed, listener.value, death.value, now.time.ms)};
      if (dice.unit() < rules.gossip) learn(now, records, listener, rumour);
    }
  }
}

bool has_crime_to_report(const Moment& now, const PersonRecord& person) {
  return std::ranges::any_of(news_known_to(now, person), [](const Rumour* it) {
    return it->culprit.id && it->retellings == 0 && !it->reported;
  });
}

}  // namespace yonder::society
