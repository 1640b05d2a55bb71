#include "sim/society/quests/gazette.h"

#include <algorithm>

#include "sim/society/roles.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

template <class T>
void keep_later(std::vector<T>& kept, const std::vector<T>& more, auto key, auto age) {
  for (const T& item : more) {
    const auto known = std::ranges::find(kept, std::invoke(key, item), key);
    if (known == kept.end())
      kept.push_back(item);
    else if (age(*known) < age(item))
      *known = item;
  }
}

}  // namespace

const GazetteRecord* gazette_in(const RecordBook& records) {
  const std::span<const GazetteRecord> all = records.all<GazetteRecord>();
  return all.empty() ? nullptr : &all.front();
}

const QuestRun* run_of(const RecordBook& records, std::string_view quest) {
  const GazetteRecord* gazette = gazette_in(records);
  if (!gazette) return nullptr;
  const auto found = std::ranges::find(gazette->known.runs, quest, &QuestRun::quest);
  return found == gazette->known.runs.end() ? nullptr : &*found;
}

const Obituary* obituary_of(const RecordBook& records, RecordId person) {
  const GazetteRecord* gazette = gazette_in(records);
  if (!gazette) return nullptr;
  const auto found = std::ranges::find(gazette->known.obituaries, person, &Obituary::person);
  return found == gazette->known.obituaries.end() ? nullptr : &*found;
}

const Obituary* predecessor_of(const RecordBook& records, const World& world, RoleRef role,
                               const PersonRecord* holder) {
  const GazetteRecord* gazette = gazette_in(records);
  if (!gazette) return nullptr;
  const bool is_theirs = holder && holds(*holder, role);
  const Obituary* latest = nullptr;
  for (const Predecessor& it : gazette->known.predecessors) {
    if (it.role != world.roles[role].name ||
        (is_theirs && std::ranges::count(holder->appointments, it.post, &Appointment::post) == 0))
      continue;
    if (!latest || latest->at < it.death.at) latest = &it.death;
  }
  return latest;
}

void merge(GazetteIssue& into, const GazetteIssue& more) {
  keep_later(into.runs, more.runs, &QuestRun::quest, [](const QuestRun& it) { return it.version; });
  keep_later(into.obituaries, more.obituaries, &Obituary::person,
             [](const Obituary& it) { return it.at; });
  keep_later(into.predecessors, more.predecessors, &Predecessor::post,
             [](const Predecessor& it) { return it.death.at; });
}

}  // namespace yonder::society
