#include "sim/driver/driver.h"

#include <algorithm>
#include <set>

#include "sim/inspect/state_hash.h"

namespace yonder {
namespace {

bool is_buried(const Record& record) {
  if (const auto* monster = std::get_if<MonsterRecord>(&record))
    return !monster->spawn && !monster->health.alive();
  const auto* person = std::get_if<PersonRecord>(&record);
  return person && !person->health.alive();
}

}  // namespace

Driver::Driver(const World& world, std::uint64_t seed, const std::function<void(Record&)>& adjust)
    : world_(&world), seed_(seed), time_(world.calendar.start), slots_(world.atlas.sectors.size()) {
  for (const SectorRef sector : world.atlas.sectors.refs()) {
    for (Record& record : founding_records({world, seed, sector, 0, time_})) {
      if (adjust) adjust(record);
      const RecordId id = id_of(record);
      stored_.emplace(id, Stored{std::move(record), sector});
    }
    reload(sector);
  }
}

std::vector<Record> Driver::records_for(SectorRef sector) const {
  std::vector<Record> records;
  for (const auto& [id, stored] : stored_)
    if (stored.sector == sector && !stored.arriving && !is_buried(stored.record))
      records.push_back(stored.record);
  return records;
}

void Driver::reload(SectorRef sector) {
  for (auto& [id, posted] : mail_)
    if (posted.handed_to == sector) posted.handed_to = {};
  Slot& slot = slots_.at(sector.index);
  const GameTime time = slot.sector ? slot.sector->time() : time_;
  slot.inputs = {.were_near = slot.sector ? slot.sector->near_cells() : std::vector<CellKey>()};
  slot.sector.emplace(Moment{*world_, seed_, sector, 0, time}, records_for(sector));
  slot.awake = true;
}

void Driver::run_until(GameTime end) {
  const GameSpan tick_span = std::max(world_->calendar.span_of_ticks(1), GameSpan{1});
  while (time_ < end) {
    GameTime next = mail_.empty() ? end : time_;
    for (const Slot& slot : slots_) next = std::min(next, slot.awake ? time_ : slot.next_due);
    time_ = std::min(end, std::max(next, time_ + tick_span));
    tick();
  }
}

void Driver::settle() {
  constexpr int max_ticks = 10'000;
  int ticks = 0;
  do {
    require(++ticks < max_ticks, "mail settles");
    tick();
  } while (!mail_.empty());
}

void Driver::tick() {
  hand_out_mail();
  for (const SectorRef ref : world_->atlas.sectors.refs()) {
    const Slot& slot = slots_[ref.index];
    if (slot.awake || slot.next_due <= time_) step(ref);
  }
}

void Driver::step(SectorRef ref) {
  Slot& slot = slots_[ref.index];
  slot.inputs.time = time_;
  slot.inputs.tempo = tempo;
  slot.inputs.full_sectors = full_sectors_;
  const Outputs outputs = slot.sector->step(std::exchange(slot.inputs, {}));
  slot.awake = outputs.awake;
  slot.next_due = outputs.next_due;
  const Changes changes = slot.sector->take_changes();
  commit(ref, changes);
  note_whether_full(ref);
  if (observer) observer(ref, outputs, changes);
}

void Driver::note_whether_full(SectorRef sector) {
  std::erase(full_sectors_, sector);
  if (slots_[sector.index].sector->census().full) full_sectors_.push_back(sector);
}

void Driver::hand_out_mail() {
  std::set<std::pair<SectorRef, RecordId>> held;
  for (auto& [id, posted] : mail_) {
    if (posted.handed_to) continue;
    const std::pair address(posted.mail.to_sector, posted.mail.to_record);
    if (holds_back && holds_back(posted.mail)) held.insert(address);
    if (held.contains(address)) continue;
    SectorRef to = posted.mail.to_sector;
    if (!to) {
      const Stored& addressee = stored_.at(posted.mail.to_record);
      if (addressee.arriving) continue;
      to = addressee.sector;
      posted.mail.to_the_dead = is_buried(addressee.record);
    }
    posted.handed_to = to;
    slots_[to.index].inputs.mail.push_back(posted.mail);
    slots_[to.index].awake = true;
  }
}

void Driver::commit(SectorRef sector, const Changes& changes) {
  const auto write = [&](const Record& record, SectorRef to) {
    const SectorRef owner = owner_of(id_of(record));
    require(!owner || owner == sector, "a sector writes only its own records");
    stored_.insert_or_assign(id_of(record), Stored{record, to, to != sector});
  };
  for (const Record& record : changes.records) write(record, sector);
  for (const Departure& departure : changes.departures) write(departure.record, departure.to);
  for (const RecordId id : changes.destroyed) stored_.erase(id);
  transfers_.insert(transfers_.end(), changes.transfers.begin(), changes.transfers.end());
  ledger_.insert(ledger_.end(), changes.deaths.begin(), changes.deaths.end());
  successions_.insert(successions_.end(), changes.successions.begin(), changes.successions.end());
  for (const MailId id : changes.consumed) mail_.erase(id);
  for (const UnusableMail& parked : changes.parked) mail_.erase(parked.id);
  for (const MailId id : changes.returned) mail_.at(id).handed_to = {};
  for (const Mail& mail : changes.sent) send(mail);
  for (const LedgerQuestion& question : changes.questions) {
    slots_[sector.index].inputs.answers.push_back(answer(question));
    slots_[sector.index].awake = true;
  }
}

DeathEntry Driver::entry_at(std::size_t nth) const {
  return nth < earlier_deaths_.size() ? earlier_deaths_[nth] : entry_of(*world_, ledger_[nth]);
}

LedgerAnswer Driver::answer(const LedgerQuestion& question) const {
  // The driver keeps every death, and answers as a server that has just pruned would.
  const auto is_kept = [&](const DeathEntry& death) {
    return death.victim.type() != RecordType::monster ||
           death.at >= time_ - world_->retention.keep_monsters ||
           std::ranges::count(world_->retention.keep_kinds, death.kind) > 0;
  };
  std::vector<DeathEntry> found;
  for (std::size_t nth = 0; nth < ledger_.size(); ++nth) {
    DeathEntry entry = entry_at(nth);
    if (matches(question.query.filter, entry) && is_kept(entry)) found.push_back(std::move(entry));
  }
  std::ranges::sort(found, std::greater(),
                    [](const DeathEntry& death) { return std::pair(death.at, death.id); });
  const std::int64_t total = std::ssize(found);
  found.resize(std::min<std::int64_t>(total, question.query.limit));
  return {.number = question.number, .total = total, .deaths = std::move(found)};
}

void Driver::send(Mail mail) {
  if (set_aside_.contains(mail.to_record)) return;  // a server would park it
  require(mail.to_sector || owner_of(mail.to_record), "mail has somewhere to go");
  mail.id = ++last_mail_;
  mail_.emplace(last_mail_, Posted{std::move(mail)});
}

void Driver::admit(const PlayerRecord& player) {
  const SectorRef sector = home_of(*world_, player);
  if (stored_.emplace(player.id, Stored{player, sector, true}).second)
    send({.to_sector = sector, .message = Arrival<PlayerRecord>{player}});
}

void Driver::submit(const Command& command) {
  Slot& slot = slots_.at(owner_of(command.player).index);
  slot.inputs.commands.push_back(command);
  slot.awake = true;
}

void Driver::pin(const Pin& pin) {
  Slot& slot = slots_.at(world_->atlas.sector_of(pin.cell.map).index);
  slot.inputs.pins.push_back(pin);
  slot.awake = true;
}

void Driver::trace(RecordId who) {
  if (const SectorRef owner = owner_of(who)) slots_[owner.index].sector->trace(who);
}

SectorRef Driver::owner_of(RecordId id) const {
  const auto stored = stored_.find(id);
  return stored == stored_.end() ? SectorRef{} : stored->second.sector;
}

std::vector<Record> Driver::records() const {
  std::vector<Record> records;
  records.reserve(stored_.size());
  for (const auto& [id, stored] : stored_) records.push_back(stored.record);
  return records;
}

void Driver::for_each_record(const std::function<void(const Record&, SectorRef)>& visit) const {
  for (const auto& [id, stored] : stored_) visit(stored.record, stored.sector);
}

std::uint64_t Driver::hash() const {
  std::uint64_t hash = hash_of(ledger_.size());
  for (const Slot& slot : slots_) hash = hash_of(hash, inspect::state_hash(slot.sector->state()));
  return hash;
}

}  // namespace yonder
