// An order is mail that carries the id of an Act. The sector that reads it commits its effect and
// that Act together, so whoever finds the Act knows that the effect is durable.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/admin/desk.h"
#include "sim/state/history.h"
#include "sim/state/mail.h"

namespace yonder::admin {

RecordId fresh_act_id();

// For a failure to store an order that is being handled: says what it means for the order.
[[noreturn]] void rethrow_for_order();

// False when there is no such record.
bool post(const Office& office, const World& world, const Mail& mail);
// Throws NOT_FOUND unless it is a player, a person or a monster.
void post_to_creature(const Office& office, const World& world, RecordId creature,
                      const Message& order);

// Throws FAILED_PRECONDITION when the record's sector has yet to found it.
void post_to_founded(const Office& office, const World& world, RecordId record,
                     const Message& order);
// To the sector of that name, or to each when it is empty. Returns the acts.
std::vector<RecordId> post_to_sectors(const Office& office, const World& world,
                                      const std::string& sector,
                                      const std::function<Message(RecordId act)>& order_for);

// The acts once all are committed, and until then a sentence that names those awaited. Throws
// FAILED_PRECONDITION with the first refusal.
std::variant<std::vector<Act>, std::string> outcome_of(Archive& archive,
                                                       std::span<const RecordId> acts);
// Those that such a sentence names.
std::vector<RecordId> acts_awaited_in(std::string_view sentence);

// Waits for the acts. The response has the time of the last, and what `fill` adds from them.
template <class Response>
Pending<Response> awaiting(const Office& office, std::vector<RecordId> acts,
                           std::function<void(const std::vector<Act>&, Response&)> fill = {}) {
  return {[&office, ids = std::move(acts),
           add = std::move(fill)]() -> std::variant<Response, std::string> {
    const auto outcome = outcome_of(*office.database.archive, ids);
    const auto* done = std::get_if<std::vector<Act>>(&outcome);
    if (!done) return std::get<std::string>(outcome);
    Response response;
    for (const Act& act : *done) response.set_time_ms(std::max(response.time_ms(), act.at.ms));
    if (add) add(*done, response);
    return response;
  }};
}

}  // namespace yonder::admin
