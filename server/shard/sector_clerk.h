#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "persistence/store.h"
#include "server/shard/visit.h"
#include "sim/sector/sector.h"

namespace yonder {

constexpr std::size_t max_mail_in_hand = 1024;  // the rest waits in the database

// Content that is older than a record must not make that record fit it.
enum class Mending : std::uint8_t { allowed, forbidden };

// One sector's dealings with the store, in one series: so a read of mail never races the commit
// that consumes it. Calls block, and may be made again after StoreUnavailable.
class SectorClerk {
 public:
  SectorClerk(const World& world, Store& store, Lease lease, Mending mending)
      : world_(world), store_(store), lease_(std::move(lease)), mending_(mending) {}

  struct Loaded {
    GameTime time;
    std::vector<Record> records;
    std::vector<CellKey> were_near;
    std::vector<Leftovers> leftovers;
  };
  // Nothing when fenced. A record that names something which the world no longer has is mended if
  // it can be, and otherwise stays in the database untouched. Either is reported.
  std::optional<Loaded> load(const Moment& start);

  // Numbers the next commit. However often it is tried, it is sent unchanged.
  void prepare(const Changes& changes, GameTime time, const std::vector<CellKey>& near_cells);
  CommitResult commit();

  // Mail that has not been handed out yet. What cannot be applied is parked by the next commit.
  std::vector<Mail> read_mail();
  bool has_turned_mail_away() const {
    return !to_park_.empty() || !refused_.empty() || !declined_.empty();
  }

 private:
  void turn_away(const Mail& mail, const std::string& why);

  const World& world_;
  Store& store_;
  Lease lease_;
  Mending mending_;
  Commit commit_;
  std::set<MailId> in_hand_;
  std::vector<MailId> done_with_;  // once the prepared commit is stored
  std::vector<ParkedMail> to_park_;
  std::vector<std::pair<MailId, Act>> refused_;
  std::vector<Mail> declined_;  // answers, each with the id of the offer that it answers
  std::map<RecordId, std::string> set_aside_;  // and why
};

}  // namespace yonder
