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
  Reactor* Spawn(Context* context, const v1::SpawnRequest* request,
                 v1::SpawnResponse* response) override {
    return desk_.act(*context, *request, response, spawn);
  }
  Reactor* Revive(Context* context, const v1::ReviveRequest* request,
                  v1::ReviveResponse* response) override {
    return desk_.act(*context, *request, response, revive);
  }
  Reactor* Teleport(Context* context, const v1::TeleportRequest* request,
                    v1::TeleportResponse* response) override {
    return desk_.act(*context, *request, response, teleport);
  }
  Reactor* AssignRole(Context* context, const v1::AssignRoleRequest* request,
                      v1::AssignRoleResponse* response) override {
    return desk_.act(*context, *request, response, assign_role);
  }
  Reactor* RemoveRole(Context* context, const v1::RemoveRoleRequest* request,
                      v1::RemoveRoleResponse* response) override {
    return desk_.act(*context, *request, response, remove_role);
  }
  Reactor* RefillPool(Context* context, const v1::RefillPoolRequest* request,
                      v1::RefillPoolResponse* response) override {
    return desk_.act(*context, *request, response, refill_pool);
  }
  Reactor* SetScenarioLimits(Context* context, const v1::SetScenarioLimitsRequest* request,
                             v1::SetScenarioLimitsResponse* response) override {
    return desk_.act(*context, *request, response, set_scenario_limits);
  }
  Reactor* ListFlags(Context*, const v1::ListFlagsRequest* request,
                     v1::ListFlagsResponse* response) override {
    return desk_.answer(*request, response, list_flags);
  }
  Reactor* SetFlag(Context* context, const v1::SetFlagRequest* request,
                   v1::SetFlagResponse* response) override {
    return desk_.act(*context, *request, response, set_flag);
  }
  Reactor* PinCells(Context* context, const v1::PinCellsRequest* request,
                    v1::PinCellsResponse* response) override {
    return desk_.act(*context, *request, response, pin_cells);
  }
  Reactor* FreeCells(Context* context, const v1::FreeCellsRequest* request,
                     v1::FreeCellsResponse* response) override {
    return desk_.act(*context, *request, response, free_cells);
  }
  Reactor* ListPinnedCells(Context*, const v1::ListPinnedCellsRequest* request,
                           v1::ListPinnedCellsResponse* response) override {
    return desk_.answer(*request, response, list_pinned_cells);
  }
  Reactor* ListAuditLog(Context*, const v1::ListAuditLogRequest* request,
                        v1::ListAuditLogResponse* response) override {
    return desk_.answer(*request, response, list_audit_log);
  }

 private:
  Desk& desk_;
};

}  // namespace

rpc::NamedService make_admin_service(Desk& desk) {
  return {v1::AdminService::service_full_name(), std::make_shared<AdminService>(desk)};
}

}  // namespace yonder::admin
