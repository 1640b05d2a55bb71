// The acts of AdminService. Each checks its request, mails an order, and waits for the answer.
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

}  // namespace yonder::admin
