// All the shards of a cluster as a gateway sees them, and what they tell it. Which process runs a
// sector, and what happens to the connection to it, is no concern of the gateway's.
//
// Any thread may call; calls return at once, and those about one sector keep their order.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/state/commands.h"
#include "sim/state/frame.h"

namespace yonder {

struct World;

class ShardLink {
 public:
  virtual ~ShardLink() = default;

  // Each command with a sequence is answered in a frame: by a refusal, or by `last_sequence`.
  // Only a sector that is then reported as moving or lost leaves commands unanswered.
  virtual void submit(SectorRef sector, std::vector<Command> commands) = 0;
  // From now on the gateway hears what concerns the player, wherever they are, and of the cells
  // that they can see. If they are logged in, it is first confirmed their login, their
  // unacknowledged receipts and their record. It may hear more than it follows. Calls are counted,
  // each is confirmed afresh, and each is undone by one `unfollow`.
  virtual void follow(RecordId player) = 0;
  virtual void unfollow(RecordId player) = 0;
  // Owed once for each report of `moving` or `lost`, behind the commands that were meant for the
  // sector as it was. Until then its commands are dropped, so that none reaches its next owner.
  virtual void forget(SectorRef sector) = 0;
  // Owed once for each GatewayLink::adopt. The refs in all later calls are this world's.
  virtual void adopted(std::shared_ptr<const World> world) = 0;
};

// After `moving` or `lost`, forget the sector's cells: when it runs again, they come afresh.
enum class SectorCondition : std::uint8_t {
  running,
  paused,  // the database has been away too long, or an operator holds it; commands are refused
  moving,  // all that it answered is committed, and it applies none of the rest
  lost,    // or out of reach; an unanswered command may or may not have taken effect
};

// Who is logged in, for whispers and invitations. Every gateway hears of every player.
struct RollCall {
  struct Entry {
    RecordId player;
    std::string name_key;
  };

  SectorRef sector;
  bool complete = false;  // any other that this sector was the last to name has logged out
  std::vector<Entry> present;
  std::vector<RecordId> logged_out;
  std::vector<RecordId> in_transit;  // through a gate; the next sector will name them
};

// A shard's content may differ from the gateway's. What the gateway lacks is then none, or left out
// of its list. A heard line has this variant when the gateway lacks the line or words it otherwise,
// and only its `text` can be told.
constexpr std::uint32_t unknown_variant = 0xffff'ffff;

// A followed player is where, or is what, this gateway's content or version does not have.
struct Stranger {
  RecordId player;
  std::string why;
  bool may_pass = true;  // if the two are in the middle of a reload
};

class GatewayLink {
 public:
  virtual ~GatewayLink() = default;

  virtual void publish(std::shared_ptr<const Frame> frame) = 0;
  // Any of it may be a repeat.
  virtual void confirm(Confirmations confirmations) = 0;
  virtual void report(SectorRef sector, SectorCondition condition) = 0;
  virtual void call_roll(RollCall roll) = 0;
  // Unless their record is confirmed soon, their stream or their wait for a login must end with no
  // logout, so that they can join at another gateway.
  virtual void cannot_serve(Stranger stranger) = 0;
  // The refs in all later calls are this world's. Each sector that is running then portrays its
  // cells afresh, and confirms its followed players again.
  virtual void adopt(std::shared_ptr<const World> world) = 0;
};

}  // namespace yonder
