// A sector's share of QuestService's calls.
#include <map>

#include "server/admin/checks.h"
#include "server/admin/live/questions.h"
#include "server/admin/quests/quest_service.h"
#include "server/admin/society/calls.h"
#include "server/journal/journal.h"
#include "server/shard/visit.h"
#include "sim/far/quests/runs.h"
#include "sim/society/knowledge/recall.h"
#include "sim/society/knowledge/rumours.h"
#include "sim/society/quests/gazette.h"
#include "yonder/v1/quest_service.pb.h"

namespace yonder::admin {
namespace {

void write_cast(const QuestCast& cast, google::protobuf::RepeatedPtrField<v1::CastMember>& out) {
  for (const Performer& performer : cast.performers) {
    v1::CastMember& member = *out.Add();
    member.set_part(performer.part);
    society_calls::write(performer.person, performer.name, member.mutable_person());
    member.set_role(performer.role);
    member.set_died_ms(society_calls::ms_or_zero(performer.death.at));
    member.set_cause(performer.death.cause);
  }
}

void write_run(const SectorState& state, const QuestDef& quest, v1::QuestRun& out) {
  const QuestRun* known = society::run_of(state.records, quest.name);
  const QuestRun run = known ? *known : QuestRun{};
  out.set_number(run.number);
  out.set_going_on(run.going_on);
  out.set_open(run.open);
  out.set_began_ms(society_calls::ms_or_zero(run.began_at));
  out.set_ends_ms(society_calls::ms_or_zero(run.ends_at));
  out.set_steps_done(run.step);
  out.set_steps(static_cast<std::int32_t>(quest.plot.size()));
  out.set_ending(run.ending);
  out.set_why(run.why);
  write_cast(run.cast, *out.mutable_cast());
  out.set_next_try_ms(society_calls::ms_or_zero(far::next_start(state.now, quest, run)));
}

v1::ListQuestsResponse quests_here(Visit& visit, const v1::ListQuestsRequest& request) {
  const SectorState& state = visit.sector().state();
  std::map<std::string_view, std::int32_t> players;
  for (const PlayerRecord& player : state.records.all<PlayerRecord>())
    for (const JournalEntry& entry : player.journal)
      if (entry.is_open() && !player.deleted) ++players[entry.quest];
  v1::ListQuestsResponse response;
  for (const QuestDef& quest : state.now.world.quests) {
    const bool is_run_here = quest.of_the_world && quest.sector == state.now.sector;
    if ((!request.quest().empty() && request.quest() != quest.name) ||
        (!is_run_here && !players.contains(quest.name)))
      continue;
    v1::QuestSummary& share = *response.add_quests();
    share.set_quest(quest.name);
    share.set_players(players[quest.name]);
    if (is_run_here) write_run(state, quest, *share.mutable_run());
  }
  return response;
}

v1::InspectJournalResponse journal_here(Visit& visit, const v1::InspectJournalRequest& request) {
  const SectorState& state = visit.sector().state();
  const auto* player = state.records.find<PlayerRecord>({request.player_id()});
  if (!player) throw not_found("there is no such character");
  v1::InspectJournalResponse response;
  for (const JournalEntry& entry : player->journal) {
    v1::PlayersQuest& quest = *response.add_quests();
    wire::write_entry(state.now.world, *player, entry, {}, *quest.mutable_entry());
    quest.set_number(entry.number);
    write_cast(entry.cast, *quest.mutable_cast());
  }
  return response;
}

// In stretches, since an alibi may cover only some of its rounds.
void write_recollection(const World& world, const PersonRecord& person, const Recollection& truth,
                        v1::InspectKnowledgeResponse& response) {
  v1::Recollection* stretch = nullptr;
  for (GameTime round = truth.first; round <= truth.last; round = round + world.knowledge.every) {
    const std::string claimed = society::false_place(world, person, truth, round);
    if (!stretch || stretch->claims() != claimed) {
      stretch = response.add_recollections();
      stretch->set_first_ms(round.ms);
      stretch->set_map(truth.map);
      stretch->set_place(truth.place);
      stretch->set_aware(truth.aware);
      stretch->set_claims(claimed);
      for (const auto& [id, name] : truth.company)
        society_calls::write(id, name, stretch->add_company());
    }
    stretch->set_last_ms(round.ms);
  }
}

void write_news(const World& world, const Rumour& rumour, v1::HeardNews& out) {
  out.set_death_id(rumour.death.value);
  out.set_time_ms(rumour.at.ms);
  out.set_place(rumour.place);
  out.set_victim(rumour.victim);
  if (rumour.culprit.id)
    society_calls::write(rumour.culprit.id, rumour.culprit.name, out.mutable_culprit());
  out.set_retellings(rumour.retellings);
  out.set_reported(rumour.reported);
  out.set_fades_ms(society::fades_at(world, rumour).ms);
}

v1::InspectKnowledgeResponse knowledge_here(Visit& visit,
                                            const v1::InspectKnowledgeRequest& request) {
  const SectorState& state = visit.sector().state();
  const auto* person = state.records.find<PersonRecord>({request.person_id()});
  if (!person) throw not_found("there is no such person");
  if (!person->health.alive()) throw cannot(person->name + " is dead");
  Moment now = state.now;
  now.time = std::max(now.time, visit.calendar_time());
  v1::InspectKnowledgeResponse response;
  for (const Recollection& truth : society::trail_of(now, state.records, *person))
    write_recollection(now.world, *person, truth, response);
  for (const Rumour* rumour : society::news_known_to(now, *person))
    write_news(now.world, *rumour, *response.add_news());
  if (!person->affairs) return response;
  for (const Lock& lock : person->affairs->locks) {
    if (lock.until <= now.time) continue;
    v1::PersonsLock& added = *response.add_locks();
    added.set_owner(lock.owner);
    added.set_priority(lock.priority);
    added.set_place(lock.place);
    added.set_routine(lock.routine);
    added.set_until_ms(lock.until.ms);
  }
  return response;
}

}  // namespace

void add_quest_questions(Questions& questions) {
  questions.add(quests_here);
  questions.add(journal_here);
  questions.add(knowledge_here);
}

}  // namespace yonder::admin
