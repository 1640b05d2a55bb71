// What shards and gateways need of the database. Every row has one owning sector, and every write
// to it is fenced by that sector's epoch, so an owner that was replaced can change nothing.
//
// Calls block, so they stay off the threads that tick. Any thread may make them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/state/codec.h"

namespace yonder {

// The database did not answer. The call may or may not have taken effect; try it again.
class StoreUnavailable : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The database answered no, and would again. Nothing changed.
class StoreRefused : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `send` refuses more mail for a record that has this much waiting.
constexpr std::int64_t max_waiting_mail = 256;

using ShardId = std::int64_t;  // new for each process that joins

struct Lease {
  std::string sector;
  std::int64_t epoch = 0;
};

struct StoredSector {
  std::optional<GameTime> time;   // of its last commit, if it ever made one
  std::vector<Row> rows;          // in order of id; those still arriving come by mail instead
  std::string near_cells = "[]";  // JSON, as of its last commit
};

struct Handover {
  Row row;
  std::string to_sector;
};

struct ParkedMail {
  MailId id = 0;
  std::string reason;
};

// Whole ticks of one sector, stored all together or not at all. Of a record that stands twice, a
// handover counts before a row, and a later row before an earlier. An act keeps its first answer.
struct Commit {
  Lease lease;
  std::int64_t number = 0;  // 1, 2, 3 and so on within the epoch
  GameTime time;
  std::string near_cells = "[]";    // JSON
  std::vector<Row> rows;            // records, new or changed, and new deaths and acts
  std::vector<Handover> handovers;  // records that leave, re-addressed as arriving
  std::vector<RecordId> destroyed;  // records that have ended, whether or not they were ever stored
  std::vector<std::string> transfers;  // JSON
  std::vector<MailRow> sent;
  std::vector<MailId> consumed;
  std::vector<ParkedMail> parked;  // in place of consuming it: kept, and not delivered again
};

enum class CommitResult : std::uint8_t {
  committed,  // now, or by an earlier try
  fenced,     // the epoch has moved on; an earlier try may or may not have been stored
};

class Store {
 public:
  virtual ~Store() = default;

  // Of these records, at least those that no sector has yet. It spares `load` the rest.
  virtual std::vector<RecordId> unfounded(std::vector<RecordId> ids) { return ids; }
  // Under the fence, stores those of `founding` whose ids no sector has yet; then reads the sector.
  // Returns nothing when fenced. One that fails may have stored some of them.
  virtual std::optional<StoredSector> load(const Lease& lease, std::span<const Row> founding) = 0;
  // Safe to try again unchanged. Refused when it writes a row of another sector, repeats a death,
  // or consumes mail that is gone.
  virtual CommitResult commit(const Commit& commit) = 0;

  // Which of the shard's sectors `read_mail` has something for, in one statement.
  virtual std::vector<std::string> sectors_with_mail(ShardId shard) = 0;
  // Oldest first: mail for the sector, and for records that it owns and that have arrived.
  virtual std::vector<MailRow> read_mail(const std::string& sector, std::span<const MailId> skip,
                                         std::size_t limit) = 0;
  // Sends mail from outside any sector, with a hint to the shard that will read it. Returns false,
  // and sends nothing, when it is for a record that does not exist.
  virtual bool send(const MailRow& mail) = 0;

  // These two have a connection of their own, so neither keeps a commit waiting.
  virtual DeathPage deaths(const DeathQuery& query) = 0;
  // Removes up to `limit` of the deaths that are no longer to be kept, oldest first, and says how
  // many. It needs no lease.
  virtual std::int64_t prune_deaths(const Retention& retention, GameTime now,
                                    std::int64_t limit) = 0;
};

}  // namespace yonder
