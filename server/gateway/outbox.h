// Commands on their way to sectors, gathered so that each sector gets one batch. It also sees
// through the logouts of players whose streams have ended, and follows them until then.
#pragma once

#include <map>
#include <vector>

#include "server/link/link.h"
#include "server/runtime/runtime.h"

namespace yonder {

struct Leaver {
  RecordId player;
  std::int64_t login = 0;
  std::int64_t acknowledged = 0;  // the last receipt; zero for none
};

class Outbox {
 public:
  explicit Outbox(ShardLink& shards) : shards_(shards) {}

  void add(SectorRef sector, const Command& command) { batches_[sector].push_back(command); }
  // `sector` may be none.
  void log_out(const Leaver& leaver, SectorRef sector, Instant now);
  std::size_t leavers() const { return leaving_.size(); }
  // Logs out the leavers whom the frame shows.
  void note(const Frame& frame, Instant now);
  // Gives up on leavers whom the sector's own grace period will have dealt with.
  void expire(Instant now);
  void submit();
  // Before a reload, after which refs mean other sectors. Leavers are told once more.
  void forget_sectors();

 private:
  struct Leaving {
    Leaver leaver;
    Instant since;
    SectorRef told;
    Instant told_at;
  };

  void sight(RecordId player, std::int64_t login, SectorRef sector, Instant now);
  void see_off(RecordId player);
  void tell(Leaving& leaving, SectorRef sector, Instant now);

  ShardLink& shards_;
  std::map<SectorRef, std::vector<Command>> batches_;
  std::map<RecordId, Leaving> leaving_;
};

}  // namespace yonder
