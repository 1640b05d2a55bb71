#include "sim/far/quests/gazette.h"

#include <algorithm>

#include "sim/core/hash.h"
#include "sim/far/knowledge/bystanders.h"
#include "sim/far/quests/runs.h"
#include "sim/society/mailing.h"
#include "sim/society/quests/gazette.h"

namespace yonder::far {
namespace {

bool is_blank(const GazetteIssue& issue) {
  return issue.runs.empty() && issue.obituaries.empty() && issue.predecessors.empty();
}

void take_in(SectorState& state, const GazetteIssue& issue) {
  const RecordId id = society::gazette_in(state.records)->id;
  society::merge(state.records.change<GazetteRecord>(id).known, issue);
  state.events.gazette_changed = true;
  state.due.set(id, state.now.time);
}

}  // namespace

void found_gazette(const Moment& now, std::vector<Record>& records) {
  if (now.world.quests.size() == 0) return;
  const std::string& keeper = now.world.atlas.sectors[now.sector].name;
  records.emplace_back(
      GazetteRecord{.id = RecordId::from_hash(RecordType::gazette, hash_of(keeper)),
                    .keeper = keeper,
                    .is_new = now.time > now.world.calendar.start});
}

void attend_to_gazette(SectorState& state) {
  const GazetteRecord& gazette = *society::gazette_in(state.records);
  if (gazette.is_new) {
    state.records.change<GazetteRecord>(gazette.id).is_new = false;
    society::send_to_other_sectors(state.now, state.changes, GazetteNews{.asker = gazette.keeper});
  }
  GameTime next = never;
  for (const QuestDef& quest : state.now.world.quests)
    if (quest.of_the_world && quest.sector == state.now.sector)
      next = std::min(next, attend_to_run(state, quest));
  // One quest's plot may have killed a member of another's cast.
  state.due.set(gazette.id, has_deaths_to_mourn(state) ? state.now.time : next);
}

void publish(SectorState& state, const GazetteIssue& issue) {
  take_in(state, issue);
  society::merge(state.events.unshared, issue);
}

void note_obituary(SectorState& state, const Death& death, const PersonRecord& person) {
  const World& world = state.now.world;
  if (!society::gazette_in(state.records)) return;
  const Obituary obituary{person.id, person.name, death.at, death.cause,
                          locality_of(world.atlas, death.location)};
  GazetteIssue issue{.obituaries = {obituary}};
  for (const Appointment& held : person.appointments)
    if (held.post && held.arrived && world.roles[held.role].remembers_predecessors)
      issue.predecessors.push_back({held.post, world.roles[held.role].name, obituary});
  publish(state, issue);
}

void hear_gazette(SectorState& state, const GazetteNews& news) {
  const GazetteRecord* gazette = society::gazette_in(state.records);
  if (!gazette) return;
  if (!is_blank(news.issue)) take_in(state, news.issue);
  const SectorRef asker = state.now.world.atlas.sectors.find(news.asker);
  if (asker && !is_blank(gazette->known))
    society::send_to_sector(state.now, state.changes, asker, GazetteNews{gazette->known});
}

void close_gazette(SectorState& state) {
  if (!is_blank(state.events.unshared))
    society::send_to_other_sectors(state.now, state.changes,
                                   GazetteNews{std::exchange(state.events.unshared, {})});
  std::vector<Obituary>& obituaries =
      state.records.change<GazetteRecord>(society::gazette_in(state.records)->id).known.obituaries;
  if (obituaries.size() > max_obituaries)
    obituaries.erase(obituaries.begin(), obituaries.end() - max_obituaries);
}

}  // namespace yonder::far
