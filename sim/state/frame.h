// What a sector tells gateways. A Frame leaves at once, every tick while anything is near;
// Confirmations leave only after the commit that makes them true.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/cell_key.h"
#include "sim/state/notices.h"
#include "sim/state/records.h"
#include "sim/state/refusal.h"
#include "sim/state/voice.h"

namespace yonder {

enum class BodyState : std::uint8_t { idle, moving, casting, evading, dead, staggered, down };
constexpr std::array body_state_names{"idle", "moving",    "casting", "evading",
                                      "dead", "staggered", "down"};
static_assert(body_state_names.size() == static_cast<std::size_t>(BodyState::down) + 1);

struct SeenStatus {
  StatusRef status;
  std::int32_t stacks = 1;
  Tick ends = 0;

  bool operator==(const SeenStatus&) const = default;
};

// What anyone in range may know of a body. A container has only an id and a position.
struct Appearance {
  RecordId id;
  KindRef kind;
  Vec3 position{};
  Vec3 facing{0, 0, 1};
  std::int32_t health = 0;  // rounded up
  BodyState state = BodyState::idle;
  RecordId target;              // may be none
  SkillRef casting;             // may be none
  ActivityRef activity;         // may be none
  std::uint32_t intention = 0;  // among the public names in the graphs' commons; zero is none
  std::int32_t level = 0;
  std::int32_t full_health = 0;
  std::int32_t shield = 0;
  std::int32_t full_shield = 0;
  std::vector<SeenStatus> statuses;
  std::vector<ItemRef> worn;
  GameTime wanted_until;  // zero when it is not
  bool hidden = false;    // from every player but itself
  RecordId patron;        // of a companion

  bool operator==(const Appearance&) const = default;
};

struct Entrant {
  Appearance appearance;
  std::string name;
  std::string looks;                  // of a player, in base64
  std::optional<ContainerSort> sort;  // of a container
  std::string title;                  // of a person, by their public roles; may be empty
};

enum class StrikeResult : std::uint8_t { hit, critical, missed, immune, launched };

// A skill, or a turn of a status, has reached a body. A projectile is also told of as it leaves.
struct Strike {
  RecordId attacker;  // may be none
  RecordId target;
  SkillRef skill;             // may be none
  std::int32_t damage = 0;    // to health
  std::int32_t absorbed = 0;  // by the shield
  std::int32_t healing = 0;   // that there was room for
  StatusRef status;           // whose turn it was; may be none
  StrikeResult result = StrikeResult::hit;
};

// A body that moves between cells leaves one and enters the other in the same frame, so a mirror
// applies all of a frame's `left` before any of its `entered`.
struct CellChanges {
  CellKey cell;
  std::vector<RecordId> left;
  std::vector<Entrant> entered;
  std::vector<Appearance> changed;
  std::vector<Strike> strikes;  // on bodies in this cell
};

constexpr std::size_t max_corners_told = 8;

struct SkillWait {
  SkillRef skill;
  Tick ready_at = 0;
};

// In every frame, for each player who has a body in the sector.
struct PlayerStatus {
  RecordId player;
  std::int64_t login = 0;
  // The last command that this sector applied or refused since the login or the arrival.
  std::uint64_t last_sequence = 0;
  Location location;
  bool in_combat = false;
  std::int32_t energy = 0;
  Stats stats;
  std::vector<SkillWait> cooldowns;
  float run_m_per_s = 0;   // for the next step; zero while it cannot move
  std::vector<Vec3> path;  // the next corners of a run to a point, nearest first
  Tick lead_ticks = 0;     // how early its last command with a tick came; below zero when late
  std::vector<std::uint32_t> closed_barriers;  // positions among those of its map
};

// For each player who waits for room in the sector: as the wait begins, and then every second.
struct QueuePlace {
  RecordId player;
  std::int64_t login = 0;
  std::int32_t position = 0;  // the next to come in has 1
  std::int32_t length = 0;
};

enum class Expulsion : std::uint8_t { none, kicked, banned };

// The player has left the sector or its queue: through a gate, or by logging out.
struct PlayerGone {
  RecordId player;
  std::int64_t login = 0;
  std::uint64_t last_sequence = 0;
  bool logged_out = false;
  bool turned_away = false;               // logged out because the queue was full too
  Expulsion expulsion = Expulsion::none;  // logged out by an operator
  std::string reason;                     // the operator's
};

struct RefusedCommand {
  RecordId player;
  std::int64_t login = 0;
  std::uint64_t sequence = 0;
  Refusal refusal = Refusal::none;
  std::string detail;  // may be empty
};

struct Frame {
  SectorRef sector;
  Tick tick = 0;
  GameTime time;
  std::int32_t tempo_percent = 100;
  // Cells that this gateway hears no more of. A mirror empties them before it applies the rest.
  std::vector<CellKey> forgotten;
  std::vector<CellChanges> cells;
  std::vector<PlayerStatus> players;
  std::vector<QueuePlace> queue;
  std::vector<PlayerGone> gone;
  std::vector<RefusedCommand> refusals;
  std::vector<HeardLine> lines;
  // As each is asked, and again at each of its player's keep-alives, for a stream that is new.
  std::vector<Question> questions;
  std::vector<ClosedQuestion> closed_questions;
  std::vector<ChatLine> chat;
  std::vector<Contents> contents;
  std::vector<TradeNews> trades;
  std::vector<Announcement> announcements;

  bool empty() const {
    return cells.empty() && players.empty() && gone.empty() && refusals.empty() && lines.empty() &&
           questions.empty() && closed_questions.empty() && chat.empty() && contents.empty() &&
           trades.empty() && forgotten.empty() && queue.empty() && announcements.empty();
  }
};

struct AcceptedLogin {
  RecordId player;
  std::uint64_t ticket = 0;
  std::int64_t login = 0;
};

struct PlayerReceipt {
  RecordId player;
  Receipt receipt;
};

// A sector issues all of a player's unacknowledged receipts again, in order, whenever the player
// logs in, arrives or is loaded. Logins come before the receipts beside them.
struct Confirmations {
  std::vector<AcceptedLogin> logins;
  std::vector<PlayerReceipt> receipts;
  std::vector<PlayerRecord> characters;  // logged in, and just as they were committed

  bool empty() const { return logins.empty() && receipts.empty() && characters.empty(); }
};

}  // namespace yonder
