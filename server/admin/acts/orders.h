// An order is mail that carries the id of an Act. The sector that reads it commits its effect and
// that Act together, so whoever finds the Act knows that the effect is durable.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/admin/desk.h"
#include "sim/state/history.h"
#include "sim/state/mail.h"

namespace yonder::admin {

RecordId fresh_act_id();

// False when there is no such record.
bool post(const Office& office, const World& world, const Mail& mail);
// Throws NOT_FOUND unless it is a player, a person or a monster.
void post_to_creature(const Office& office, const World& world, RecordId creature,
                      const Message& order);

// Nothing until all of them are committed. Throws FAILED_PRECONDITION with the first refusal.
std::optional<std::vector<Act>> outcome_of(Archive& archive, std::span<const RecordId> acts);

// Waits for the acts. The response has the time of the last, and what `fill` adds from them.
template <class Response>
Pending<Response> awaiting(const Office& office, std::vector<RecordId> acts,
                           std::function<void(const std::vector<Act>&, Response&)> fill = {}) {
  return {[&office, ids = std::move(acts),
           add = std::move(fill)]() -> std::variant<Response, std::string> {
    const std::optional<std::vector<Act>> done = outcome_of(*office.database.archive, ids);
    if (!done) return "the sector has not answered yet, and will act when it reads the order";
    Response response;
    for (const Act& act : *done) response.set_time_ms(std::max(response.time_ms(), act.at.ms));
    if (add) add(*done, response);
    return response;
  }};
}

}  // namespace yonder::admin
