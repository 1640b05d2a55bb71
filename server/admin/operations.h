// What each admin call does, apart from gRPC's threads. These block, and throw Rejection or what
// the store throws.
#pragma once

#include <optional>

#include "persistence/archive.h"
#include "persistence/store.h"
#include "server/admin/checks.h"
#include "yonder/v1/admin_service.pb.h"

namespace yonder::admin {

v1::ListRolesResponse list_roles(const World& world, Archive& archive,
                                 const v1::ListRolesRequest& request);
v1::ListScenariosResponse list_scenarios(const World& world, Archive& archive,
                                         const v1::ListScenariosRequest& request);
v1::AuditResponse audit(Archive& archive);

// In history_operations.cpp.
v1::ListDeathsResponse list_deaths(const World& world, Archive& archive,
                                   const v1::ListDeathsRequest& request);
v1::ListSuccessionsResponse list_successions(const World& world, Archive& archive,
                                             const v1::ListSuccessionsRequest& request);
v1::ListEventsResponse list_events(const World& world, Archive& archive);

// In item_operations.cpp.
v1::GetBelongingsResponse get_belongings(Archive& archive, const v1::GetBelongingsRequest& request);
v1::ListTransfersResponse list_transfers(const World& world, Archive& archive,
                                         const v1::ListTransfersRequest& request);
v1::ListItemTotalsResponse list_item_totals(const World& world, Archive& archive,
                                            const v1::ListItemTotalsRequest& request);

// Each mails the order, and returns the id of the act that will answer it.
RecordId order(const World& world, Store& store, const v1::KillRequest& request);
RecordId order(const World& world, Store& store, const v1::InterruptRequest& request);
RecordId order(const World& world, Store& store, const v1::SignalRequest& request);
RecordId order(const World& world, Store& store, const v1::AttachScenarioRequest& request);
RecordId order(const World& world, Store& store, const v1::StartEventRequest& request);

// Nothing until the subject's sector has committed its answer.
std::optional<Act> outcome_of(Archive& archive, RecordId act);

}  // namespace yonder::admin
