#include "server/admin/acts/orders.h"

#include <fmt/core.h>

#include <random>

namespace yonder::admin {

RecordId fresh_act_id() {
  std::random_device entropy;
  return RecordId::from_hash(RecordType::act,
                             std::uniform_int_distribution<std::uint64_t>()(entropy));
}

bool post(const Office& office, const World& world, const Mail& mail) {
  try {
    return office.database.store->send(encode(world, mail));
  } catch (const StoreUnavailable& error) {
    throw StoreUnavailable(fmt::format("{}; the order may or may not stand", error.what()));
  }
}

void post_to_creature(const Office& office, const World& world, RecordId creature,
                      const Message& order) {
  const RecordType type = creature.type();
  const bool can_die =
      type == RecordType::player || type == RecordType::person || type == RecordType::monster;
  if (can_die && post(office, world, {.to_record = creature, .message = order})) return;
  throw Rejection(grpc::StatusCode::NOT_FOUND,
                  fmt::format("no player, person or monster has the id {}", creature.value));
}

std::optional<std::vector<Act>> outcome_of(Archive& archive, std::span<const RecordId> acts) {
  std::vector<Act> answers;
  try {
    for (const RecordId id : acts) {
      std::optional<Act> answer = archive.find_act(id);
      if (!answer) return std::nullopt;
      answers.push_back(std::move(*answer));
    }
  } catch (const StoreUnavailable&) {
    return std::nullopt;  // the order is stored, so it is worth waiting for the database
  }
  for (const Act& answer : answers)
    if (!answer.done) throw Rejection(grpc::StatusCode::FAILED_PRECONDITION, answer.refusal);
  return answers;
}

}  // namespace yonder::admin
