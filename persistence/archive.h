// What operators ask of the stored world. It reads only what is committed, needs no sector's help,
// and answers the same from any process. Calls block, and throw as Store's do.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/state/history.h"

namespace yonder {

struct SectorEntry {
  std::string name;
  std::string shard;  // empty when nobody holds it
  std::int64_t epoch = 0;
  std::int32_t near_cells = 0;
  GameTime time;  // of its last commit
};

struct RecordOwner {
  std::string sector;
  bool buried = false;  // dead for good, or a deleted character
};

struct SuccessionEntry {
  RecordId id;
  GameTime at;
  GameTime vacant_since;
  RecordId post;
  std::string role;
  RecordId predecessor;
  std::string predecessor_name;
  RecordId successor;
  std::string successor_name;
  std::string step;
};

// Each of the first three may be left out.
struct SuccessionQuery {
  std::string role;
  std::string step;
  RecordId person;  // who left or took over
  RecordId after;   // the last of the page before; none for the first page
  std::int32_t limit = 50;
};

struct SuccessionPage {
  std::int64_t total = 0;
  std::vector<SuccessionEntry> successions;  // newest first
  bool more = false;
};

struct EventEntry {
  std::string name;
  std::string sector;
  bool going_on = false;
  std::int64_t occurrences = 0;
  GameTime began_at;  // these three are of the latest, if there was one
  GameTime ends_at;
  std::int32_t struck = 0;
  GameTime next_try = never;
};

struct RoleHolder {
  RecordId id;
  std::string name;
};

struct VacancyEntry {
  RecordId post;
  GameTime since;
  std::string predecessor_name;
  RoleHolder successor;  // who is on the way; the id may be none
};

struct RoleEntry {
  std::string role;
  std::vector<RoleHolder> holders;
  std::vector<VacancyEntry> vacancies;
};

struct HolderEntry {
  RecordId id;
  std::string name;  // a pile has none
  std::string sector;
  std::vector<Stack> items;
  std::vector<std::string> worn;
};

// A row of the item ledger. A name is empty when its record no longer exists.
struct TransferEntry {
  std::int64_t number = 0;
  Transfer transfer;
  std::string giver_name;
  std::string taker_name;
  std::string sector;
};

struct TransferQuery {
  RecordId holder;
  std::string item;         // empty for all
  std::int64_t before = 0;  // the last number of the page before; zero for the first page
  std::int32_t limit = 50;
};

struct TransferPage {
  std::vector<TransferEntry> transfers;  // newest first
  bool more = false;
};

// Sums are decimal text, since they may pass 64 bits.
struct ItemFlow {
  std::string reason;
  std::string count;
};

struct ItemTotal {
  std::string item;
  std::string held = "0";
  std::vector<ItemFlow> sources;
  std::vector<ItemFlow> sinks;
};

class Archive {
 public:
  virtual ~Archive() = default;

  virtual std::vector<SectorEntry> sectors() = 0;
  // Of a traveller, the sector that it is arriving in. Nothing when there is no such record.
  virtual std::optional<RecordOwner> sector_of(RecordId record) = 0;
  // These two are refused when there is no row `after`.
  virtual DeathPage deaths(const DeathQuery& query) = 0;
  virtual SuccessionPage successions(const SuccessionQuery& query) = 0;
  // In order of name.
  virtual std::vector<EventEntry> events() = 0;
  // In order of name and sector, with the cooldowns that still run. All of them when
  // `scenario` is empty.
  virtual std::vector<ScenarioRecord> scenarios(const std::string& scenario) = 0;
  // Of each flag that was ever set, the latest value in any sector, in order of name.
  virtual std::vector<Flag> flags() = 0;
  // Every role that has a post, in order of name.
  virtual std::vector<RoleEntry> roles() = 0;
  // Those of them that are stored.
  virtual std::vector<Act> find_acts(std::span<const RecordId> acts) = 0;
  std::optional<Act> find_act(RecordId act) {
    const std::vector<Act> found = find_acts({&act, 1});
    return found.empty() ? std::nullopt : std::optional(found.front());
  }
  // None when no character that is not deleted has that key.
  virtual RecordId find_player(const std::string& name_key) = 0;
  virtual std::optional<HolderEntry> find_holder(RecordId holder) = 0;
  virtual TransferPage transfers(const TransferQuery& query) = 0;
  // In order of name; of every item when `item` is empty.
  virtual std::vector<ItemTotal> item_totals(const std::string& item) = 0;
  // Checks the stored world's invariants in one snapshot, and describes each violation. What mail
  // on its way will settle is no violation.
  virtual std::vector<std::string> audit() = 0;
};

}  // namespace yonder
