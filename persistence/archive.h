// What operators ask of the stored world. It reads only what is committed, needs no sector's help,
// and answers the same from any process. Calls block, and throw as Store's do.
#pragma once

#include <cstdint>
#include <optional>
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

// A row of the ledger, by names, since it may be older than today's content.
struct DeathEntry {
  RecordId id;
  GameTime at;
  RecordId victim;
  std::string victim_name;
  std::string kind;
  RecordId killer;
  std::string killer_name;
  std::string cause;
  std::string map;
  Vec3 position{};
  std::string place;
  std::vector<std::string> roles;
  bool near = false;
};

constexpr std::int32_t max_deaths_per_page = 1000;  // a greater limit is cut down to this

struct DeathQuery {
  RecordId victim;  // none for everyone
  RecordId after;   // the last death of the page before; none for the first page
  std::int32_t limit = 50;
};

struct DeathPage {
  std::int64_t total = 0;          // of the victim, or of everyone, on all pages
  std::vector<DeathEntry> deaths;  // newest first
  bool more = false;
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
  virtual DeathPage deaths(const DeathQuery& query) = 0;
  // Every role that has a post, in order of name.
  virtual std::vector<RoleEntry> roles() = 0;
  virtual std::optional<Act> find_act(RecordId act) = 0;
  // None when no character that is not deleted has exactly that name.
  virtual RecordId find_player(const std::string& name) = 0;
  virtual std::optional<HolderEntry> find_holder(RecordId holder) = 0;
  virtual TransferPage transfers(const TransferQuery& query) = 0;
  // In order of name; of every item when `item` is empty.
  virtual std::vector<ItemTotal> item_totals(const std::string& item) = 0;
  // Checks the stored world's invariants in one snapshot, and describes each violation. What mail
  // on its way will settle is no violation.
  virtual std::vector<std::string> audit() = 0;
};

}  // namespace yonder
