// Loads, commits and mail. A commit is checked whole before any of it is stored.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "persistence/commit_rows.h"
#include "tests/memory/memory_database.h"

namespace yonder::test {
namespace {

// Keys are in order, and none before this one holds an object that has it.
bool is_buried(RecordId id, std::string_view json) {
  const bool has_one_life =
      id.type() == RecordType::person ||
      (id.type() == RecordType::monster && json.find("\"spawn\":null") != std::string_view::npos);
  if (!has_one_life) return false;
  constexpr std::string_view key = "\"health\":";
  const std::string_view number = json.substr(json.find(key) + key.size());
  double health = 0;
  std::from_chars(number.begin(), number.end(), health);
  return health <= 0;
}

}  // namespace

std::optional<StoredSector> MemoryDatabase::load(const Lease& lease,
                                                 std::span<const Row> founding) {
  require_known_types(founding);
  const SectorRow* sector = safeguards_.fence ? behind_fence(lease) : find_sector(lease.sector);
  if (sector == nullptr) return std::nullopt;
  for (const Row& row : founding)
    if (is_owned(row.id.type()) && !tables_.records.contains(row.id))
      tables_.records[row.id] = {lease.sector, false, row.json};

  StoredSector stored{.time = sector->time, .near_cells = sector->near_cells};
  for (const auto& [id, record] : tables_.records)
    if (record.sector == lease.sector && !record.arriving && !is_buried(id, record.json))
      stored.rows.push_back({id, record.json});
  return stored;
}

CommitResult MemoryDatabase::commit(const Commit& commit) {
  require_known_types(commit.rows);
  SectorRow* held = behind_fence(commit.lease);
  SectorRow* sector = safeguards_.fence ? held : find_sector(commit.lease.sector);
  if (sector == nullptr) return CommitResult::fenced;
  if (held != nullptr && safeguards_.retry_guard && commit.number != held->last_commit + 1) {
    if (commit.number >= 1 && commit.number <= held->last_commit) return CommitResult::committed;
    throw StoreRefused(fmt::format("commit {} of sector {} is out of turn: the next is {}",
                                   commit.number, commit.lease.sector, held->last_commit + 1));
  }
  check(commit);
  apply(commit);
  if (held != nullptr) held->last_commit = commit.number;
  sector->time = commit.time;
  sector->near_cells = commit.near_cells;
  return CommitResult::committed;
}

void MemoryDatabase::check(const Commit& commit) const {
  const auto refuse = [&](std::string_view what) {
    throw StoreRefused(fmt::format("sector {} {}", commit.lease.sector, what));
  };
  for (const Row* row : last_states(commit)) {
    const auto stored = tables_.records.find(row->id);
    if (stored != tables_.records.end() && stored->second.sector != commit.lease.sector)
      refuse("wrote a record that another sector owns");
  }
  for (const Handover& handover : commit.handovers)
    if (!tables_.sectors.contains(handover.to_sector))
      refuse("sent a record to " + handover.to_sector + ", which is no sector");
  for (const MailRow& mail : commit.sent) check_address(mail);

  std::set<RecordId> added;
  for (const Row& row : commit.rows) {
    const bool death = row.id.type() == RecordType::death;
    if (!death && row.id.type() != RecordType::succession) continue;
    if ((death ? tables_.deaths : tables_.successions).contains(row.id) ||
        !added.insert(row.id).second)
      refuse(fmt::format("repeated a row of {}", table_of(row.id.type())));
  }

  std::set<MailId> used;
  const auto use = [&](MailId id) {
    const auto waiting = tables_.mail.find(id);
    if (waiting == tables_.mail.end() || waiting->second.parked || !used.insert(id).second)
      refuse("consumed mail that is gone");
  };
  for (const MailId id : commit.consumed) use(id);
  for (const ParkedMail& parked : commit.parked) use(parked.id);
}

void MemoryDatabase::check_address(const MailRow& mail) const {
  if (mail.to_sector.empty() == !mail.to_record) throw StoreRefused("mail has one address");
  if (!mail.to_record && !tables_.sectors.contains(mail.to_sector))
    throw StoreRefused("mail is for " + mail.to_sector + ", which is no sector");
}

void MemoryDatabase::apply(const Commit& commit) {
  const std::string& sector = commit.lease.sector;
  for (const Row* row : last_states(commit)) {
    MemoryTables::RecordRow& record = tables_.records[row->id];
    record.sector = sector;
    record.arriving = false;
    record.json = row->json;
  }
  for (const RecordId id : commit.destroyed) {
    const auto found = tables_.records.find(id);
    if (can_be_destroyed(id.type()) && found != tables_.records.end() &&
        found->second.sector == sector)
      tables_.records.erase(found);
  }
  for (const Handover& handover : commit.handovers) {
    const auto found = tables_.records.find(handover.row.id);
    if (found == tables_.records.end()) continue;
    found->second.sector = handover.to_sector;
    found->second.arriving = true;
  }
  for (const Row& row : commit.rows) {
    if (row.id.type() == RecordType::death) tables_.deaths.emplace(row.id, row.json);
    if (row.id.type() == RecordType::succession) tables_.successions.emplace(row.id, row.json);
    if (row.id.type() == RecordType::act) tables_.acts.emplace(row.id, row.json);
  }
  tables_.transfers.insert(tables_.transfers.end(), commit.transfers.begin(),
                           commit.transfers.end());
  for (const MailId id : commit.consumed) tables_.mail.erase(id);
  for (const ParkedMail& parked : commit.parked) tables_.mail.at(parked.id).parked = parked.reason;
  for (const MailRow& mail : commit.sent) post(mail);
}

void MemoryDatabase::post(const MailRow& mail) {
  MailRow& row = tables_.mail[++last_mail_].row = mail;
  row.id = last_mail_;
  row.to_the_dead = false;
}

const std::string* MemoryDatabase::destination(const MailRow& mail) const {
  if (!mail.to_record) return &mail.to_sector;
  const auto record = tables_.records.find(mail.to_record);
  return record == tables_.records.end() ? nullptr : &record->second.sector;
}

const std::string* MemoryDatabase::reader(const MemoryTables::WaitingMail& mail) const {
  if (mail.parked) return nullptr;
  if (!mail.row.to_record) return &mail.row.to_sector;
  const auto record = tables_.records.find(mail.row.to_record);
  if (record == tables_.records.end() || record->second.arriving) return nullptr;
  return &record->second.sector;
}

std::vector<std::string> MemoryDatabase::sectors_with_mail(ShardId shard) {
  std::set<std::string> names;
  for (const auto& [id, mail] : tables_.mail) {
    const std::string* sector = reader(mail);
    if (sector != nullptr && shard != 0 && tables_.sectors.at(*sector).ownership.owner == shard)
      names.insert(*sector);
  }
  return {names.begin(), names.end()};
}

std::vector<MailRow> MemoryDatabase::read_mail(const std::string& sector,
                                               std::span<const MailId> skip, std::size_t limit) {
  std::vector<MailRow> found;
  for (const auto& [id, mail] : tables_.mail) {
    if (found.size() == limit) break;
    const std::string* to = reader(mail);
    if (to == nullptr || *to != sector || std::ranges::find(skip, id) != skip.end()) continue;
    MailRow& row = found.emplace_back(mail.row);
    row.to_the_dead =
        row.to_record && is_buried(row.to_record, tables_.records.at(row.to_record).json);
  }
  return found;
}

bool MemoryDatabase::send(const MailRow& mail) {
  if (mail.to_record) {
    const auto waiting = std::ranges::count_if(tables_.mail, [&](const auto& entry) {
      return entry.second.row.to_record == mail.to_record && !entry.second.parked;
    });
    if (waiting >= max_waiting_mail)
      throw StoreRefused(fmt::format("record {} has too much mail waiting", mail.to_record.value));
    if (!tables_.records.contains(mail.to_record)) return false;
  }
  check_address(mail);
  post(mail);
  hint_mail(mail);
  return true;
}

}  // namespace yonder::test
