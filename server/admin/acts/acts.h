// The acts of AdminService, and what lists their traces. An act checks its request, mails an order,
// and waits for the answer.
#pragma once

#include "server/admin/desk.h"
#include "yonder/v1/admin_service.pb.h"

namespace yonder::admin {

// In creatures.cpp.
Pending<v1::KillResponse> kill_creature(const Office& office, const v1::KillRequest& request);
Pending<v1::InterruptResponse> interrupt(const Office& office, const v1::InterruptRequest& request);
Pending<v1::SignalResponse> send_signal(const Office& office, const v1::SignalRequest& request);
Pending<v1::AttachScenarioResponse> attach_scenario(const Office& office,
                                                    const v1::AttachScenarioRequest& request);
Pending<v1::StartEventResponse> start_event(const Office& office,
                                            const v1::StartEventRequest& request);
Pending<v1::SpawnResponse> spawn(const Office& office, const v1::SpawnRequest& request);
Pending<v1::ReviveResponse> revive(const Office& office, const v1::ReviveRequest& request);
Pending<v1::TeleportResponse> teleport(const Office& office, const v1::TeleportRequest& request);

// In roles.cpp.
Pending<v1::AssignRoleResponse> assign_role(const Office& office,
                                            const v1::AssignRoleRequest& request);
Pending<v1::RemoveRoleResponse> remove_role(const Office& office,
                                            const v1::RemoveRoleRequest& request);
Pending<v1::RefillPoolResponse> refill_pool(const Office& office,
                                            const v1::RefillPoolRequest& request);

// In settings.cpp.
Pending<v1::SetScenarioLimitsResponse> set_scenario_limits(
    const Office& office, const v1::SetScenarioLimitsRequest& request);
v1::ListFlagsResponse list_flags(const Office& office, const v1::ListFlagsRequest& request);
Pending<v1::SetFlagResponse> set_flag(const Office& office, const v1::SetFlagRequest& request);

// In pins.cpp.
Pending<v1::PinCellsResponse> pin_cells(const Office& office, const v1::PinCellsRequest& request);
Pending<v1::FreeCellsResponse> free_cells(const Office& office,
                                          const v1::FreeCellsRequest& request);
v1::ListPinnedCellsResponse list_pinned_cells(const Office& office,
                                              const v1::ListPinnedCellsRequest& request);

// In audit_log.cpp.
v1::ListAuditLogResponse list_audit_log(const Office& office,
                                        const v1::ListAuditLogRequest& request);

}  // namespace yonder::admin
