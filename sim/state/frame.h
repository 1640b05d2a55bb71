// What a sector tells gateways. A Frame leaves at once, every tick while anything is near;
// Confirmations leave only after the commit that makes them true.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/state/cell_key.h"
#include "sim/state/records.h"
#include "sim/state/refusal.h"

namespace yonder {

enum class BodyState : std::uint8_t { idle, moving, casting, evading, dead };

// What anyone in range may know of a body.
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

  bool operator==(const Appearance&) const = default;
};

struct Entrant {
  Appearance appearance;
  std::string name;
};

struct Strike {
  RecordId attacker;
  RecordId target;
  SkillRef skill;
  std::int32_t damage = 0;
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

// In every frame, for each player who has a body in the sector.
struct PlayerStatus {
  RecordId player;
  std::int64_t login = 0;
  // The last command that this sector applied or refused since the login or the arrival.
  std::uint64_t last_sequence = 0;
  Location location;
  bool in_combat = false;
};

// The player's body has left the sector: through a gate, or by logging out.
struct PlayerGone {
  RecordId player;
  std::int64_t login = 0;
  std::uint64_t last_sequence = 0;
  bool logged_out = false;
};

struct RefusedCommand {
  RecordId player;
  std::int64_t login = 0;
  std::uint64_t sequence = 0;
  Refusal refusal = Refusal::none;
};

struct HeardLine {
  RecordId player;
  RecordId speaker;
  std::string speaker_name;
  LineRef line;
  std::string text;
};

struct Frame {
  SectorRef sector;
  Tick tick = 0;
  GameTime time;
  std::vector<CellChanges> cells;
  std::vector<PlayerStatus> players;
  std::vector<PlayerGone> gone;
  std::vector<RefusedCommand> refusals;
  std::vector<HeardLine> lines;

  bool empty() const {
    return cells.empty() && players.empty() && gone.empty() && refusals.empty() && lines.empty();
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

  bool empty() const { return logins.empty() && receipts.empty(); }
};

}  // namespace yonder
