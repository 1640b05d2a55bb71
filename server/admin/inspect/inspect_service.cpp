#include "server/admin/inspect/inspect_service.h"

#include "server/admin/desk.h"
#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/chronicle.h"
#include "server/admin/inspect/tracing.h"
#include "server/admin/live/live_sectors.h"
#include "yonder/v1/inspect_service.grpc.pb.h"

namespace yonder::admin {
namespace {

template <class Request, class Response>
Response ask_sector(const Office& office, const Request& request) {
  return office.sectors.ask<Response>(request.sector(), request);
}

template <class Request, class Response>
Response ask_holder(const Office& office, const Request& request) {
  if (request.entity_id() == 0) throw invalid("give the id of an entity");
  return office.sectors.ask_about<Response>(read_id(request.entity_id()), request);
}

v1::InspectBrainResponse ask_brain(const Office& office, const v1::InspectBrainRequest& request) {
  auto response = ask_holder<v1::InspectBrainRequest, v1::InspectBrainResponse>(office, request);
  response.set_fingerprint(office.world.content().fingerprint);
  return response;
}

class InspectService : public v1::InspectService::CallbackService {
 public:
  explicit InspectService(Desk& desk) : desk_(desk) {}

  Reactor* DescribeWorld(Context*, const v1::DescribeWorldRequest* request,
                         v1::DescribeWorldResponse* response) override {
    return desk_.answer(*request, response, inspection::describe_world);
  }

  Reactor* DescribeMap(Context*, const v1::DescribeMapRequest* request,
                       v1::DescribeMapResponse* response) override {
    return desk_.answer(*request, response, inspection::describe_map);
  }

  Reactor* DescribeGraph(Context*, const v1::DescribeGraphRequest* request,
                         v1::DescribeGraphResponse* response) override {
    return desk_.answer(*request, response, inspection::describe_graph);
  }

  Reactor* InspectSector(Context*, const v1::InspectSectorRequest* request,
                         v1::InspectSectorResponse* response) override {
    return desk_.answer(*request, response,
                        ask_sector<v1::InspectSectorRequest, v1::InspectSectorResponse>);
  }

  Reactor* FindEntities(Context*, const v1::FindEntitiesRequest* request,
                        v1::FindEntitiesResponse* response) override {
    return desk_.answer(*request, response, inspection::find_everywhere);
  }

  Reactor* InspectEntity(Context*, const v1::InspectEntityRequest* request,
                         v1::InspectEntityResponse* response) override {
    return desk_.answer(*request, response,
                        ask_holder<v1::InspectEntityRequest, v1::InspectEntityResponse>);
  }

  Reactor* InspectBrain(Context*, const v1::InspectBrainRequest* request,
                        v1::InspectBrainResponse* response) override {
    return desk_.answer(*request, response, ask_brain);
  }

  Reactor* ExplainTarget(Context*, const v1::ExplainTargetRequest* request,
                         v1::ExplainTargetResponse* response) override {
    return desk_.answer(*request, response,
                        ask_holder<v1::ExplainTargetRequest, v1::ExplainTargetResponse>);
  }

  Reactor* ExplainSkills(Context*, const v1::ExplainSkillsRequest* request,
                         v1::ExplainSkillsResponse* response) override {
    return desk_.answer(*request, response,
                        ask_holder<v1::ExplainSkillsRequest, v1::ExplainSkillsResponse>);
  }

  Reactor* ExplainSenses(Context*, const v1::ExplainSensesRequest* request,
                         v1::ExplainSensesResponse* response) override {
    return desk_.answer(*request, response,
                        ask_holder<v1::ExplainSensesRequest, v1::ExplainSensesResponse>);
  }

  Reactor* ExplainChoices(Context*, const v1::ExplainChoicesRequest* request,
                          v1::ExplainChoicesResponse* response) override {
    return desk_.answer(*request, response,
                        ask_holder<v1::ExplainChoicesRequest, v1::ExplainChoicesResponse>);
  }

  Reactor* ExplainSquad(Context*, const v1::ExplainSquadRequest* request,
                        v1::ExplainSquadResponse* response) override {
    return desk_.answer(*request, response,
                        ask_holder<v1::ExplainSquadRequest, v1::ExplainSquadResponse>);
  }

  Reactor* ExplainDirector(Context*, const v1::ExplainDirectorRequest* request,
                           v1::ExplainDirectorResponse* response) override {
    return desk_.answer(*request, response,
                        ask_sector<v1::ExplainDirectorRequest, v1::ExplainDirectorResponse>);
  }

  grpc::ServerWriteReactor<v1::WatchEventsResponse>* WatchEvents(
      Context*, const v1::WatchEventsRequest* request) override {
    return desk_.stream(*request, inspection::watch_events);
  }

  grpc::ServerWriteReactor<v1::WatchMapResponse>* WatchMap(
      Context*, const v1::WatchMapRequest* request) override {
    return desk_.stream(*request, inspection::watch_map);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_inspect_service(Desk& desk) {
  return {v1::InspectService::service_full_name(), std::make_shared<InspectService>(desk)};
}

void add_inspect_questions(Questions& questions) {
  questions.add(inspection::read_clock);
  questions.add(inspection::inspect_sector);
  questions.add(inspection::find_entities);
  questions.add(inspection::inspect_entity);
  questions.add(inspection::inspect_brain);
  questions.add(inspection::explain_target);
  questions.add(inspection::explain_skills);
  questions.add(inspection::explain_senses);
  questions.add(inspection::explain_choices);
  questions.add(inspection::explain_squad);
  questions.add(inspection::explain_director);
  questions.add(inspection::read_journal);
  questions.add(inspection::view_map);
  questions.add(inspection::name_entities);
}

void add_inspect_lookouts(std::vector<std::unique_ptr<Lookout>>& lookouts) {
  lookouts.push_back(std::make_unique<Chronicle>());
  lookouts.push_back(std::make_unique<Tracing>());
}

}  // namespace yonder::admin
