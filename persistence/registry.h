// Which shards there are, and which of them owns each sector. This is all that the processes of a
// cluster know of each other: there is no leader, and each acts on what it reads here.
//
// Calls block, and throw as Store's do. Any thread may make them. A beat, a survey and a take never
// wait for a commit; the other calls may, for one that has their sector locked.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "persistence/store.h"

namespace yonder {

// How long a shard's pulse must stand still before another may take its sectors.
constexpr std::chrono::milliseconds lease_duration{3000};
// The beats of others forget a shard that owns nothing and has been silent for this long. If it was
// only frozen, its own next beat puts it back as it last knew itself.
constexpr std::chrono::milliseconds forgotten_after = 2 * lease_duration;

// A sector that breaks so often, each time within `strikes_last` of the last, is quarantined.
constexpr std::int32_t strikes_to_quarantine = 5;
constexpr std::chrono::minutes strikes_last{10};
constexpr std::size_t max_quarantine_bytes = 1000;

// What is kept of a reason, which is never empty.
inline std::string quarantine_reason(const std::string& why) {
  return why.empty() ? "it kept breaking" : why.substr(0, max_quarantine_bytes);
}

struct WorldIdentity {
  std::string name;
  std::uint64_t seed = 0;  // used only by a database that holds no world yet
  Calendar calendar;
  std::vector<std::string> sectors;
  std::map<std::string, std::string> sector_of_map;
  std::string fingerprint;  // of its content
};

// What processes say to each other, by mail and over links, has a number. A program speaks every
// number from `oldest` to `newest`.
struct Protocols {
  std::int32_t oldest = 1;
  std::int32_t newest = 1;

  bool overlap(Protocols other) const { return oldest <= other.newest && other.oldest <= newest; }
};

struct ShardIdentity {
  std::string name;          // for operators; a shard that is started again may have the same
  std::string link_address;  // where gateways reach it
  std::string version;       // of the program
  Protocols protocols;
};

// A pairing of program and content. Each that joins a database gets the next number, unless the
// latest or a running shard's is the same.
using Generation = std::int64_t;

struct Membership {
  ShardId shard = 0;
  std::uint64_t seed = 0;  // the stored one
  GameTime now;
  Generation generation = 0;
};

// A sector as its owner measures it.
struct SectorLoad {
  std::string sector;
  std::int32_t millicores = 0;  // what its ticks cost
  std::int32_t players = 0;
  std::int32_t queued = 0;
  bool full = false;
  bool fighting = false;  // a player is
  bool settling = false;  // it is not to be moved for balance, as when it came here lately
  bool held = false;      // by an operator
  bool recorded = false;
  Tempo tempo;

  bool operator==(const SectorLoad&) const = default;
};

struct ShardReport {
  bool stopping = false;
  std::vector<SectorLoad> loads;  // a sector with nothing to report is left out

  bool operator==(const ShardReport&) const = default;
};

// A shard as another saw it. While `beats` stands still, so does the shard.
struct Pulse {
  ShardId shard = 0;
  std::int64_t beats = 0;
  bool operator==(const Pulse&) const = default;
};

// How long a move waits for the fights of players to end.
using FightWait = std::chrono::milliseconds;

struct ShardEntry {
  Pulse pulse;
  ShardIdentity identity;
  Generation generation = 0;
  // Since its last beat, by the database's clock. Good for advice, never for taking a lease.
  std::chrono::milliseconds silence{0};
  std::optional<FightWait> drain;  // set while an operator drains it
  ShardReport report;
};

struct MoveOrder {
  std::string to_shard;
  FightWait wait{0};
  bool operator==(const MoveOrder&) const = default;
};

struct Ownership {
  std::string sector;
  ShardId owner = 0;  // zero for none
  std::int64_t epoch = 0;
  Generation generation = 0;  // the highest that has taken it, or brought it into content
  std::string pinned_to;      // a shard's name; usually empty
  std::optional<MoveOrder> move;
  std::string quarantine;  // why nobody may take it; usually empty
};

// One snapshot.
struct ClusterSurvey {
  std::string world;               // empty until a shard has joined
  std::vector<ShardEntry> shards;  // in order of id, with every owner among them
  // Every one that was ever registered, in order of name: content may since have dropped some.
  std::vector<Ownership> sectors;
};

// Something has changed that a shard would otherwise find only at its next look.
enum class Hint : std::uint8_t { mail, placement };

class Registry {
 public:
  virtual ~Registry() = default;

  // Registers this process as a shard, and the world and any new sectors with it. A new generation
  // lifts every quarantine. The calendar resumes where the last heartbeat or commit left it when no
  // shard is running. Refuses, with the reason, a database that holds another world, and a shard
  // that cannot run beside one that is running: their protocols do not overlap, their calendars'
  // rates differ, or a map that both have is in different sectors.
  virtual Membership join(const ShardIdentity& shard, const WorldIdentity& world) = 0;
  // Puts a shard that is about to run other content into that content's generation. Refuses as
  // `join` does, with the shard itself among those that run. It is safe to try again.
  virtual Generation adopt(ShardId shard, const WorldIdentity& world) = 0;
  // Renews the shard's heartbeat, on a connection that nothing else uses, and returns the
  // calendar's time, which is never before `shard_time`.
  virtual GameTime beat(ShardId shard, GameTime shard_time, const ShardReport& report) = 0;
  // Releases every lease that the shard still holds, forgets it, and hints that to all.
  virtual void leave(ShardId shard) = 0;

  // Each is one statement. The second is the survey's shards alone.
  virtual ClusterSurvey survey() = 0;
  virtual std::vector<ShardEntry> shards() = 0;

  // Begins a new epoch, unless the sector is quarantined or its owner is no longer as `seen`, which
  // is nothing for no owner. The caller must have watched another owner's pulse stand still for a
  // full lease. A shard may take its own sector again, whatever its pulse. The sector's parked mail
  // is offered to the new owner, and a move that names the taker is cleared. It does not wait for a
  // locked sector: try again later.
  virtual std::optional<Lease> take(ShardId taker, const std::string& sector,
                                    std::optional<Pulse> seen) = 0;
  // Ends the lease by raising the epoch, and makes `heir` the owner, who has then to take it; or
  // nobody, when there is no such shard. It clears a move that names the heir, and hints to all.
  // Nothing happens when the epoch has moved on, so it is safe to try again.
  virtual void hand_over(const Lease& lease, ShardId heir) = 0;
  // Counts a strike against the sector, once for each epoch and only for its current one. The last
  // strike quarantines it for `why`, and ends the lease.
  virtual void blame(const Lease& lease, const std::string& why) = 0;

  // Hints to each shard that has mail to read. Mail from outside any sector does so by itself.
  virtual void announce_mail() = 0;
  // Calls `heard` from any thread until it is replaced; an empty one ends that, and once this
  // returns the old one is not running. Hints may be lost or repeated.
  virtual void listen(ShardId shard, std::function<void(Hint)> heard) = 0;

  // Operators' orders. Each hints to all, and says whether there is such a sector or shard.
  // Nothing, or an empty name, takes the order back. A drain is for the shards that now have that
  // name.
  virtual bool order_move(const std::string& sector, const std::optional<MoveOrder>& order) = 0;
  virtual bool pin(const std::string& sector, const std::string& shard_name) = 0;
  virtual bool drain(const std::string& shard_name, std::optional<FightWait> wait) = 0;
  virtual bool lift_quarantine(const std::string& sector) = 0;
};

}  // namespace yonder
