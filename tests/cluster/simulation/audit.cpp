#include "tests/cluster/simulation/audit.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/inspect/holdings.h"
#include "sim/inspect/violations.h"
#include "sim/state/world.h"

namespace yonder::cluster {
namespace {

using Violations = std::vector<std::string>;

std::vector<Record> records_in(const Stock& stock) {
  std::vector<Record> records;
  records.reserve(stock.records.size());
  for (const Stock::Entry& entry : stock.records) records.push_back(entry.record);
  return records;
}

RecordId traveller_in(const Mail& mail) {
  return std::visit(
      [](const auto& message) -> RecordId {
        if constexpr (requires { message.traveller; })
          return message.traveller.id;
        else
          return {};
      },
      mail.message);
}

void check_places(const World& world, const Stock& stock, Violations& found) {
  for (const auto& [record, sector, arriving] : stock.records) {
    const RecordId id = id_of(record);
    const SectorRef ref = world.atlas.sectors.find(sector);
    if (home_of(world, record) != ref)
      found.push_back(fmt::format("{} is kept by {}, and stands elsewhere", id.value, sector));
    int arrivals = 0;
    for (const Mail& mail : stock.mail) {
      if (traveller_in(mail) != id) continue;
      ++arrivals;
      if (mail.to_sector != ref)
        found.push_back(fmt::format("{} is kept by {}, and bound elsewhere", id.value, sector));
    }
    if (arrivals != static_cast<int>(arriving)) {
      found.push_back(fmt::format("{} is {} {}, with {} arrivals in the mail", id.value,
                                  arriving ? "arriving in" : "in", sector, arrivals));
    }
  }
}

void check_caps(const World& world, const Stock& stock, Violations& found) {
  std::map<std::string, std::int32_t> online;
  for (const auto& [record, sector, arriving] : stock.records) {
    const auto* player = std::get_if<PlayerRecord>(&record);
    if (player && player->online && !arriving) ++online[sector];
  }
  for (const auto& [sector, players] : online)
    if (players > world.players.cap_of(world.atlas.sectors.find(sector)))
      found.push_back(fmt::format("{} has {} players, which is over its cap", sector, players));
}

void check_capacities(const World& world, const Stock& stock, Violations& found) {
  std::map<RoleRef, int> room;
  for (const PersonDef& founder : world.people)
    for (const RoleRef role : founder.roles) ++room[role];
  for (const Stock::Entry& entry : stock.records) {
    const auto* person = std::get_if<PersonRecord>(&entry.record);
    if (!person) continue;
    for (const Appointment& appointment : person->appointments)
      if (--room[appointment.role] == -1)
        found.push_back(world.roles[appointment.role].name + " has more holders than posts");
  }
}

RecordId death_in(const Receipt& receipt) {
  if (const auto* killed = std::get_if<receipt::Killed>(&receipt.event)) return killed->death;
  if (const auto* died = std::get_if<receipt::Died>(&receipt.event)) return died->death;
  return {};
}

}  // namespace

Violations audit(const World& world, const Stock& stock) {
  Violations found = inspect::unaccounted_items(records_in(stock), stock.transfers);
  check_places(world, stock, found);
  check_caps(world, stock, found);
  return found;
}

Violations audit_settled(const World& world, const Stock& stock) {
  Violations found = inspect::violations(records_in(stock), stock.deaths, stock.transfers);
  check_capacities(world, stock, found);
  return found;
}

Violations audit_change(const Stock& before, const Stock& after) {
  Violations found;
  const auto id_in = [](const Stock::Entry& entry) { return id_of(entry.record); };
  for (const Stock::Entry& entry : before.records) {
    const RecordId id = id_in(entry);
    const bool lasts = id.type() == RecordType::person || id.type() == RecordType::player;
    if (lasts && std::ranges::count(after.records, id, id_in) != 1)
      found.push_back(fmt::format("{} has vanished", id.value));
  }
  return found;
}

Violations audit_receipts(const Biography& player, const Stock& stock) {
  Violations found;
  for (const Receipt& receipt : player.receipts) {
    const RecordId death = death_in(receipt);
    if (death && std::ranges::count(stock.deaths, death, &Death::id) != 1) {
      found.push_back(fmt::format("receipt {} of {} tells of a death that the ledger lacks",
                                  receipt.number, player.latest.name));
    }
  }
  return found;
}

}  // namespace yonder::cluster
