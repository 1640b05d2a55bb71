// The calls of AdminService that read the stored world. These block, and throw Rejection or what
// the store throws.
#pragma once

#include "server/admin/checks.h"
#include "server/admin/office.h"
#include "yonder/v1/admin_service.pb.h"

namespace yonder::admin {

v1::ListRolesResponse list_roles(const Office& office, const v1::ListRolesRequest& request);
v1::ListScenariosResponse list_scenarios(const Office& office,
                                         const v1::ListScenariosRequest& request);
v1::AuditResponse audit(const Office& office, const v1::AuditRequest& request);

// In history_operations.cpp.
v1::ListDeathsResponse list_deaths(const Office& office, const v1::ListDeathsRequest& request);
v1::ListSuccessionsResponse list_successions(const Office& office,
                                             const v1::ListSuccessionsRequest& request);
v1::ListEventsResponse list_events(const Office& office, const v1::ListEventsRequest& request);

// In item_operations.cpp.
v1::GetBelongingsResponse get_belongings(const Office& office,
                                         const v1::GetBelongingsRequest& request);
v1::ListTransfersResponse list_transfers(const Office& office,
                                         const v1::ListTransfersRequest& request);
v1::ListItemTotalsResponse list_item_totals(const Office& office,
                                            const v1::ListItemTotalsRequest& request);

}  // namespace yonder::admin
