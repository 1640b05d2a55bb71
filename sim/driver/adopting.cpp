// The driver's part in a hot reload. All that it stores is written out and read in again, as it
// would be from a database.
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/driver/driver.h"
#include "sim/sector/adoption/translator.h"
#include "sim/society/mending.h"
#include "sim/state/codec.h"

namespace yonder {
namespace {

std::optional<Record> runnable(const World& world, const Row& row) {
  try {
    std::vector<std::string> lost;
    Record record = decode(world, row, lost);
    if (lost.empty() || society::mend(world, record)) return record;
    return std::nullopt;
  } catch (const DecodeError&) {
    return std::nullopt;
  }
}

}  // namespace

void Driver::adopt(const World& world) {
  const Catalog<SectorDef>& before = world_->atlas.sectors;
  require(world.atlas.sectors.size() == before.size(), "the new world has the same sectors");
  // One that sleeps is behind the calendar, and its people would set out from where they were.
  for (const SectorRef ref : before.refs())
    if (slots_[ref.index].sector->time() < time_) step(ref);
  std::vector<Slot> slots(slots_.size());
  for (const SectorRef ref : before.refs()) {
    Sector& sector = *slots_[ref.index].sector;
    sector.save_bodies();
    commit(ref, sector.take_changes());
    const SectorRef next = world.atlas.sectors.find(before[ref].name);
    require(static_cast<bool>(next), "the new world has the same sectors");
    slots[next.index].sector.emplace(std::move(sector));
  }
  slots_ = std::move(slots);
  full_sectors_.clear();
  reread_records(world);
  reread_mail(world);
  reread_history(world);
  world_ = &world;

  for (const SectorRef ref : world.atlas.sectors.refs()) {
    Sector& sector = *slots_[ref.index].sector;
    const Moment start{world, seed_, ref, 0, sector.time()};
    for (Record& record : founding_records(start))
      if (const RecordId id = id_of(record); !set_aside_.contains(id))
        stored_.emplace(id, Stored{std::move(record), ref});
    sector.adopt(start, records_for(ref));
  }
}

void Driver::reread_records(const World& world) {
  for (const auto& [id, stored] : std::exchange(stored_, {})) {
    set_aside_.emplace(id, SetAside{encode(*world_, stored.record).json,
                                    world_->atlas.sectors[stored.sector].name, stored.arriving});
  }
  for (auto& [id, row] : std::exchange(set_aside_, {})) {
    if (std::optional<Record> record = runnable(world, {id, row.json}))
      stored_.emplace(
          id, Stored{std::move(*record), world.atlas.sectors.find(row.sector), row.arriving});
    else
      set_aside_.emplace(id, std::move(row));
  }
}

void Driver::reread_mail(const World& world) {
  for (const auto& [id, posted] : std::exchange(mail_, {})) {
    try {
      if (!set_aside_.contains(posted.mail.to_record))
        mail_.emplace(id, Posted{decode(world, encode(*world_, posted.mail))});
    } catch (const DecodeError&) {
      continue;  // a server would park it
    }
  }
}

void Driver::reread_history(const World& world) {
  while (earlier_deaths_.size() < ledger_.size())
    earlier_deaths_.push_back(entry_at(earlier_deaths_.size()));
  adoption::Translator names(*world_, world);
  for (Death& death : ledger_) names.translate(death);
  for (Succession& succession : successions_) names.translate(succession);
}

}  // namespace yonder
