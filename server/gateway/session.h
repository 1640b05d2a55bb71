// One login of one character: where it is, what its client is owed, and what that client knows. It
// turns the client's messages into commands, and what sectors say into updates.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/gateway/answers.h"
#include "server/gateway/earpiece.h"
#include "server/gateway/intake.h"
#include "server/gateway/notices.h"
#include "server/gateway/outbox.h"
#include "server/gateway/throttle.h"
#include "server/gateway/view.h"
#include "server/gateway/welcome.h"
#include "yonder/v1/game_service.pb.h"

namespace yonder {

struct MirroredSector {
  Mirror mirror;
  bool paused = false;
};

// What all of a gateway's sessions share.
struct Surroundings {
  const Lexicon& lexicon;
  const GatewayLimits& limits;
  const std::vector<MirroredSector>& sectors;  // by SectorRef
  const Directory& connected;
  const Runtime& runtime;
  Outbox& outbox;
};

class Session {
 public:
  Session(const Surroundings& around, Guest guest, std::int64_t login);

  const Guest& guest() const { return guest_; }
  RecordId player() const { return guest_.id; }
  SectorRef sector() const { return sector_; }
  std::int64_t login() const { return login_; }
  // Commands sent straight after the Join wait in the transport until a sector has the character.
  bool wants_commands() const;
  // A flood is left in the transport, where it costs the gateway nothing.
  bool is_flooding() const { return !reads_.has_room(around_.runtime.now()); }
  bool owes_answers() const { return answers_.owed() > 0; }
  // Nothing while a sector has the character.
  std::optional<Instant> adrift_since() const;

  // Says whether the message could be decoded.
  bool take(const std::string& message);

  void note(const Frame& frame, const PlayerStatus& status);
  void note(const Frame& frame, const QueuePlace& place);
  void note(SectorRef sector, const PlayerGone& gone);
  void note(SectorRef sector, const RefusedCommand& refused);
  void note(SectorRef sector, SectorCondition condition);
  void note(SectorRef sector, const Question& question);
  void note(const PlayerRecord& committed);
  void note(const ClosedQuestion& closed) { earpiece_.note(closed); }
  void note(const HeardLine& line) { earpiece_.note(line); }
  void note(const auto& notice) { notices_.note(notice); }

  // Once its surroundings have the new content.
  void adopt(const CarryOver& carry);
  // Says whether the next update must begin with a new Welcome. If so it must be sent.
  bool take_welcome_due() { return std::exchange(welcome_due_, false); }

  // Keeps the character alive, and refuses commands that have been held too long.
  void pulse();
  // From now on, commands that no sector can take are refused at once.
  void hold_no_more();
  void log_out();
  bool logged_out() const { return logged_out_; }
  // Leaves the character in the world, with the whole of its grace period before it.
  void let_go() { greet_sector(); }
  // Says whether it is worth sending. If so it must be sent, since it now counts as known.
  bool write(v1::Update& update, UpdateTail& tail);

 private:
  Reading vet(const v1::PlayRequest& request, std::size_t size_bytes);
  void acknowledge(std::uint64_t sequence, std::int64_t receipt);
  void pass_on(const v1::Command& given, const command::Action& action);
  bool may_hold() const;
  bool follow_into(const Frame& frame);
  void greet_sector();
  void leave_sector(v1::Presence why);
  void tell_sector(const command::Action& action);
  v1::Presence presence() const;
  bool can_see() const;
  Vantage vantage() const;

  const Surroundings& around_;
  Guest guest_;
  std::int64_t login_;
  bool welcome_due_ = false;

  SectorRef sector_;  // none while it is adrift
  v1::Presence why_adrift_ = v1::PRESENCE_BETWEEN_SECTORS;
  Instant adrift_since_;
  Instant kept_alive_at_;
  Tick stepped_ticks_ = 0;  // of a paused sector, since the last keep-alive
  std::optional<PlayerStatus> status_;
  std::optional<QueuePlace> place_;  // the latest, until it has a body again
  Tick tick_ = 0;
  GameTime time_;
  std::int32_t tempo_percent_ = 100;
  bool holds_commands_ = true;
  bool logged_out_ = false;

  Throttle commands_;
  Throttle reads_;
  Answers answers_;
  View view_;
  std::uint32_t strikes_dropped_ = 0;
  Notices notices_;
  Earpiece earpiece_;
  std::int64_t acknowledged_ = 0;
  v1::Presence presence_written_ = v1::PRESENCE_BETWEEN_SECTORS;
  std::int32_t tempo_written_ = 100;
  std::uint32_t position_written_ = 0;
  Instant written_at_;
};

}  // namespace yonder
