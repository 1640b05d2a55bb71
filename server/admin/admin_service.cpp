#include "server/admin/admin_service.h"

#include "server/admin/acts/acts.h"
#include "server/admin/desk.h"
#include "server/admin/operations.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::admin {
namespace {

class AdminService final : public v1::AdminService::CallbackService {
 public:
  explicit AdminService(Desk& desk) : desk_(desk) {}

  Reactor* ListDeaths(Context*, const v1::ListDeathsRequest* request,
                      v1::ListDeathsResponse* response) override {
    return desk_.answer(*request, response, list_deaths);
  }
  Reactor* ListSuccessions(Context*, const v1::ListSuccessionsRequest* request,
                           v1::ListSuccessionsResponse* response) override {
    return desk_.answer(*request, response, list_successions);
  }
  Reactor* ListEvents(Context*, const v1::ListEventsRequest* request,
                      v1::ListEventsResponse* response) override {
    return desk_.answer(*request, response, list_events);
  }
  Reactor* ListRoles(Context*, const v1::ListRolesRequest* request,
                     v1::ListRolesResponse* response) override {
    return desk_.answer(*request, response, list_roles);
  }
  Reactor* ListScenarios(Context*, const v1::ListScenariosRequest* request,
                         v1::ListScenariosResponse* response) override {
    return desk_.answer(*request, response, list_scenarios);
  }
  Reactor* GetBelongings(Context*, const v1::GetBelongingsRequest* request,
                         v1::GetBelongingsResponse* response) override {
    return desk_.answer(*request, response, get_belongings);
  }
  Reactor* ListTransfers(Context*, const v1::ListTransfersRequest* request,
                         v1::ListTransfersResponse* response) override {
    return desk_.answer(*request, response, list_transfers);
  }
  Reactor* ListItemTotals(Context*, const v1::ListItemTotalsRequest* request,
                          v1::ListItemTotalsResponse* response) override {
    return desk_.answer_slowly(*request, response, list_item_totals);
  }
  Reactor* Audit(Context*, const v1::AuditRequest* request, v1::AuditResponse* response) override {
    return desk_.answer_slowly(*request, response, audit);
  }
  Reactor* Kill(Context* context, const v1::KillRequest* request,
                v1::KillResponse* response) override {
    return desk_.act(*context, *request, response, kill_creature);
  }
  Reactor* Interrupt(Context* context, const v1::InterruptRequest* request,
                     v1::InterruptResponse* response) override {
    return desk_.act(*context, *request, response, interrupt);
  }
  Reactor* Signal(Context* context, const v1::SignalRequest* request,
                  v1::SignalResponse* response) override {
    return desk_.act(*context, *request, response, send_signal);
  }
  Reactor* AttachScenario(Context* context, const v1::AttachScenarioRequest* request,
                          v1::AttachScenarioResponse* response) override {
    return desk_.act(*context, *request, response, attach_scenario);
  }
  Reactor* StartEvent(Context* context, const v1::StartEventRequest* request,
                      v1::StartEventResponse* response) override {
    return desk_.act(*context, *request, response, start_event);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_admin_service(Desk& desk) {
  return {v1::AdminService::service_full_name(), std::make_shared<AdminService>(desk)};
}

}  // namespace yonder::admin
