#include "server/admin/acts/orders.h"

#include <fmt/format.h>

#include <random>
#include <sstream>

#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr std::string_view awaiting_words = "a sector has yet to answer order ";

}  // namespace

RecordId fresh_act_id() {
  std::random_device entropy;
  return RecordId::from_hash(RecordType::act,
                             std::uniform_int_distribution<std::uint64_t>()(entropy));
}

void rethrow_for_order() {
  try {
    throw;
  } catch (const StoreUnavailable& error) {
    throw StoreUnavailable(fmt::format("{}; the order may or may not stand", error.what()));
  } catch (const StoreRefused& error) {
    if (std::string_view(error.what()).find("too much mail") == std::string_view::npos) throw;
    throw Rejection(grpc::StatusCode::RESOURCE_EXHAUSTED,
                    "too many orders are waiting for their sector to read them");
  }
}

bool post(const Office& office, const World& world, const Mail& mail) {
  try {
    return office.database.store->send(encode(world, mail));
  } catch (...) {
    rethrow_for_order();
  }
}

void post_to_creature(const Office& office, const World& world, RecordId creature,
                      const Message& order) {
  const RecordType type = creature.type();
  const bool can_die =
      type == RecordType::player || type == RecordType::person || type == RecordType::monster;
  if (can_die && post(office, world, {.to_record = creature, .message = order})) return;
  throw not_found(fmt::format("no player, person or monster has the id {}", creature.value));
}

void post_to_founded(const Office& office, const World& world, RecordId record,
                     const Message& order) {
  if (!post(office, world, {.to_record = record, .message = order}))
    throw cannot("its sector has not been loaded yet");
}

std::vector<RecordId> post_to_sectors(const Office& office, const World& world,
                                      const std::string& sector,
                                      const std::function<Message(RecordId act)>& order_for) {
  const Catalog<SectorDef>& sectors = world.atlas.sectors;
  if (!sector.empty()) check_name("sector", sector, sectors.names());
  std::vector<RecordId> acts;
  for (const SectorRef to : sectors.refs()) {
    if (sector.empty() || sectors[to].name == sector)
      post(office, world,
           {.to_sector = to, .message = order_for(acts.emplace_back(fresh_act_id()))});
  }
  return acts;
}

std::variant<std::vector<Act>, std::string> outcome_of(Archive& archive,
                                                       std::span<const RecordId> acts) {
  std::vector<Act> answers;
  try {
    answers = archive.find_acts(acts);
  } catch (const StoreUnavailable&) {
    answers.clear();  // the order is stored, so it is worth waiting for the database
  }
  std::vector<std::uint64_t> awaited;
  for (const RecordId id : acts)
    if (std::ranges::count(answers, id, &Act::id) == 0) awaited.push_back(id.value);
  if (!awaited.empty()) return fmt::format("{}{}", awaiting_words, fmt::join(awaited, " "));
  for (const Act& answer : answers)
    if (!answer.done) throw cannot(answer.refusal);
  return answers;
}

std::vector<RecordId> acts_awaited_in(std::string_view sentence) {
  std::vector<RecordId> acts;
  const std::size_t at = sentence.find(awaiting_words);
  if (at == std::string_view::npos) return acts;
  std::istringstream rest(std::string(sentence.substr(at + awaiting_words.size())));
  for (RecordId id; rest >> id.value && id.type() == RecordType::act;) acts.push_back(id);
  return acts;
}

}  // namespace yonder::admin
