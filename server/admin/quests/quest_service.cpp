#include "server/admin/quests/quest_service.h"

#include <map>

#include "server/admin/acts/orders.h"
#include "server/admin/checks.h"
#include "server/admin/desk.h"
#include "server/admin/live/live_sectors.h"
#include "sim/state/world.h"
#include "yonder/v1/quest_service.grpc.pb.h"

namespace yonder::admin {
namespace {

void summarise(const World& world, const QuestDef& quest, v1::QuestSummary& out) {
  out.set_quest(quest.name);
  out.set_title(world.lines[quest.title].variants.front().wording.texts.front());
  out.set_of_the_world(quest.of_the_world);
  if (quest.sector) out.set_sector(world.atlas.sectors[quest.sector].name);
  for (const StageDef& stage : quest.stages) out.add_stages(stage.name);
  for (const EndingDef& ending : quest.endings) out.add_endings(ending.name);
}

// Each sector counts its own players, and tells of the runs that are its own.
v1::ListQuestsResponse list_quests(const Office& office, const v1::ListQuestsRequest& request) {
  const auto world = office.world.get();
  if (!request.quest().empty()) check_name("quest", request.quest(), world->quests.names());
  v1::ListQuestsResponse response;
  std::map<std::string, v1::QuestSummary*> listed;
  for (const QuestDef& quest : world->quests)
    if (request.quest().empty() || request.quest() == quest.name)
      summarise(*world, quest, *(listed[quest.name] = response.add_quests()));
  const auto shares = office.sectors.ask_all<v1::ListQuestsResponse>(request);
  for (const auto& [sector, share] : shares.answers) {
    for (const v1::QuestSummary& theirs : share.quests()) {
      const auto ours = listed.find(theirs.quest());
      if (ours == listed.end()) continue;
      ours->second->set_players(ours->second->players() + theirs.players());
      if (theirs.has_run()) *ours->second->mutable_run() = theirs.run();
    }
  }
  response.mutable_absent_sectors()->Assign(shares.absent.begin(), shares.absent.end());
  return response;
}

RecordId id_of_type(std::uint64_t number, RecordType type, const std::string& sort) {
  if (read_id(number).type() != type)
    throw not_found("no " + sort + " has the id " + std::to_string(number));
  return {number};
}

v1::InspectJournalResponse inspect_journal(const Office& office,
                                           const v1::InspectJournalRequest& request) {
  return office.sectors.ask_about<v1::InspectJournalResponse>(
      id_of_type(request.player_id(), RecordType::player, "character"), request);
}

v1::InspectKnowledgeResponse inspect_knowledge(const Office& office,
                                               const v1::InspectKnowledgeRequest& request) {
  return office.sectors.ask_about<v1::InspectKnowledgeResponse>(
      id_of_type(request.person_id(), RecordType::person, "person"), request);
}

template <class Response>
Pending<Response> order_quest(const Office& office, const QuestOrder& order, std::uint64_t player) {
  const auto world = office.world.get();
  const QuestDef& quest = world->quests[required_ref("quest", order.quest, world->quests)];
  if (!order.ending.empty()) check_name("ending", order.ending, quest.endings.names());
  if (player != 0)
    post_to_creature(office, *world, id_of_type(player, RecordType::player, "character"), order);
  else if (quest.of_the_world)
    post(office, *world, {.to_sector = quest.sector, .message = order});
  else
    throw invalid("that quest is each player's own, so name a player");
  return awaiting<Response>(office, {order.act});
}

Pending<v1::StartQuestResponse> start_quest(const Office& office,
                                            const v1::StartQuestRequest& request) {
  return order_quest<v1::StartQuestResponse>(office, {fresh_act_id(), request.quest()},
                                             request.player_id());
}

Pending<v1::EndQuestResponse> end_quest(const Office& office, const v1::EndQuestRequest& request) {
  return order_quest<v1::EndQuestResponse>(
      office, {fresh_act_id(), request.quest(), /*ends=*/true, request.ending()},
      request.player_id());
}

class QuestService final : public v1::QuestService::CallbackService {
 public:
  explicit QuestService(Desk& desk) : desk_(desk) {}

  Reactor* ListQuests(Context*, const v1::ListQuestsRequest* request,
                      v1::ListQuestsResponse* response) override {
    return desk_.answer(*request, response, list_quests);
  }

  Reactor* InspectJournal(Context*, const v1::InspectJournalRequest* request,
                          v1::InspectJournalResponse* response) override {
    return desk_.answer(*request, response, inspect_journal);
  }

  Reactor* InspectKnowledge(Context*, const v1::InspectKnowledgeRequest* request,
                            v1::InspectKnowledgeResponse* response) override {
    return desk_.answer(*request, response, inspect_knowledge);
  }

  Reactor* StartQuest(Context* context, const v1::StartQuestRequest* request,
                      v1::StartQuestResponse* response) override {
    return desk_.act(*context, *request, response, start_quest);
  }

  Reactor* EndQuest(Context* context, const v1::EndQuestRequest* request,
                    v1::EndQuestResponse* response) override {
    return desk_.act(*context, *request, response, end_quest);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_quest_service(Desk& desk) {
  return {v1::QuestService::service_full_name(), std::make_shared<QuestService>(desk)};
}

}  // namespace yonder::admin
