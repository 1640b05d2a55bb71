#include "server/gateway/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/gateway/wire.h"

namespace yonder {
namespace {

// The grace period is counted in ticks, so a slow sector only hears more of these in it.
constexpr std::chrono::seconds keep_alive_every{player_grace_ticks / ticks_per_second / 5};
constexpr std::chrono::seconds long_adrift{player_grace_ticks / ticks_per_second / 2};
// A little under the second that the protocol promises.
constexpr std::chrono::milliseconds longest_silence{900};

Objection objection_of(Refusal refusal, std::string_view detail = {}) {
  return {wire::reason_of(refusal), std::string(detail.empty() ? explain(refusal) : detail)};
}

Objection objection_of(v1::Presence presence) {
  switch (presence) {
    case v1::PRESENCE_SECTOR_PAUSED:
      return {v1::REFUSAL_REASON_SECTOR_PAUSED,
              "the sector is waiting for its database, or for an operator"};
    case v1::PRESENCE_SECTOR_LOST:
      return {v1::REFUSAL_REASON_SECTOR_LOST, "the sector is going back to its last commit"};
    case v1::PRESENCE_SECTOR_MOVING:
      return {v1::REFUSAL_REASON_SECTOR_MOVING,
              "the sector is passing to another server, or reloading"};
    case v1::PRESENCE_QUEUED: return objection_of(Refusal::queued);
    default: return objection_of(Refusal::not_here);
  }
}

}  // namespace

Session::Session(const Surroundings& around, Guest guest, std::int64_t login)
    : around_(around),
      guest_(std::move(guest)),
      login_(login),
      adrift_since_(around.runtime.now()),
      commands_(around.limits.commands_per_second, around.limits.command_burst),
      reads_(std::int64_t{around.limits.reads_per_command} * around.limits.commands_per_second,
             std::int64_t{around.limits.reads_per_command} * around.limits.command_burst),
      notices_(around.lexicon, around.limits),
      earpiece_(around.lexicon, around.limits.lines_waiting),
      written_at_(adrift_since_) {
  earpiece_.choose_language(guest_.language);
}

bool Session::wants_commands() const {
  return (status_ || place_) && !logged_out_ && answers_.owed() < around_.limits.answers_owed;
}

std::optional<Instant> Session::adrift_since() const {
  return sector_ ? std::nullopt : std::optional(adrift_since_);
}

bool Session::take(const std::string& message) {
  const std::size_t most_bytes = around_.limits.message_bytes;
  reads_.charge(around_.runtime.now(),
                static_cast<std::int64_t>(1 + message.size() / (most_bytes + 1)));
  // Decoding an oversized message could take a hundred times its size in memory.
  v1::PlayRequest request;
  if (message.size() > most_bytes)
    request.mutable_command()->set_sequence(sequence_in(message));
  else if (!request.ParseFromString(message))
    return false;

  const std::uint64_t sequence = request.command().sequence();
  Reading vetted = vet(request, message.size());
  const auto* action = std::get_if<command::Action>(&vetted);
  if (!action)
    answers_.refuse(sequence, std::get<Objection>(std::move(vetted)));
  else if (const auto* acknowledgement = std::get_if<command::Acknowledge>(action))
    acknowledge(sequence, acknowledgement->receipt);
  else
    pass_on(request.command(), *action);
  return true;
}

Reading Session::vet(const v1::PlayRequest& request, std::size_t size_bytes) {
  const GatewayLimits& limits = around_.limits;
  if (!request.has_command())
    return Objection{v1::REFUSAL_REASON_MALFORMED, "every message after the join is a command"};
  if (request.command().sequence() <= answers_.highest()) {
    return Objection{v1::REFUSAL_REASON_SEQUENCE_NOT_RISING,
                     fmt::format("the sequence must be above {}", answers_.highest())};
  }
  if (!commands_.admit(around_.runtime.now())) {
    return Objection{v1::REFUSAL_REASON_TOO_FAST,
                     fmt::format("the limit is {} commands a second", limits.commands_per_second)};
  }
  if (size_bytes > limits.message_bytes) {
    return Objection{v1::REFUSAL_REASON_OVERSIZED,
                     fmt::format("the message has {} bytes, and the limit is {}", size_bytes,
                                 limits.message_bytes)};
  }
  return read_action(around_.lexicon, around_.connected, request.command());
}

// The gateway answers this itself and tells each sector in turn, so that a client need not repeat
// an acknowledgement that met a gate or a crash.
void Session::acknowledge(std::uint64_t sequence, std::int64_t receipt) {
  if (receipt < 1 || receipt > notices_.last_receipt_written()) {
    answers_.refuse(sequence, {v1::REFUSAL_REASON_UNKNOWN_RECEIPT,
                               fmt::format("this stream has not been sent receipt {}", receipt)});
    return;
  }
  answers_.accept(sequence);
  if (receipt <= acknowledged_) return;
  acknowledged_ = receipt;
  tell_sector(command::Acknowledge{receipt});
}

void Session::pass_on(const v1::Command& given, const command::Action& action) {
  if (presence() != v1::PRESENCE_IN_SECTOR && !may_hold()) {
    answers_.refuse_held(objection_of(presence()));
    answers_.refuse(given.sequence(), objection_of(presence()));
    return;
  }
  const Command command{player(), login_, given.sequence(), action, given.id(), given.at_tick()};
  answers_.await(command, sector_);
  if (sector_) around_.outbox.add(sector_, command);
}

void Session::note(const Frame& frame, const PlayerStatus& status) {
  answers_.handled_by(frame.sector, status.last_sequence);
  if (!follow_into(frame)) return;
  status_ = status;
  place_.reset();
  for (const Command& command : answers_.release_to(sector_)) around_.outbox.add(sector_, command);
  if (can_see()) strikes_dropped_ += view_.witness(vantage());
}

void Session::note(const Frame& frame, const QueuePlace& place) {
  if (!follow_into(frame)) return;
  place_ = place;
  answers_.refuse_held(objection_of(v1::PRESENCE_QUEUED));
}

void Session::note(SectorRef sector, const PlayerGone& gone) {
  answers_.handled_by(sector, gone.last_sequence);
  if (sector == sector_) leave_sector(v1::PRESENCE_BETWEEN_SECTORS);
}

void Session::note(SectorRef sector, const RefusedCommand& refused) {
  answers_.refused_by(sector, refused.sequence, objection_of(refused.refusal, refused.detail));
}

void Session::note(SectorRef sector, SectorCondition condition) {
  switch (condition) {
    case SectorCondition::running:
      if (sector == sector_) greet_sector();
      // It may have logged the character out while it was out of reach, and will say so.
      if (!sector_ && around_.runtime.now() - adrift_since_ >= long_adrift)
        around_.outbox.add(sector, {player(), login_, 0, command::KeepAlive{}});
      break;
    case SectorCondition::paused: break;
    case SectorCondition::moving:
      if (sector == sector_) {
        leave_sector(v1::PRESENCE_SECTOR_MOVING);
        if (may_hold()) answers_.take_back(sector);
      }
      answers_.refuse_all_in(sector, objection_of(v1::PRESENCE_SECTOR_MOVING));
      break;
    case SectorCondition::lost:
      if (sector == sector_) leave_sector(v1::PRESENCE_SECTOR_LOST);
      answers_.refuse_all_in(sector, objection_of(v1::PRESENCE_SECTOR_LOST));
      break;
  }
}

// One from any other sector will come again, once the stream has greeted that sector.
void Session::note(SectorRef sector, const Question& question) {
  if (sector == sector_) earpiece_.note(question);
}

void Session::note(const PlayerRecord& committed) {
  welcome_due_ |= std::exchange(guest_.kind, committed.kind) != committed.kind;
  notices_.note(committed, earpiece_.language());
}

void Session::adopt(const CarryOver& carry) {
  welcome_due_ = true;
  carry(guest_.kind);
  carry(sector_);
  if (status_) carry(*status_);
  answers_.adopt(carry);
  view_.adopt(carry);
  earpiece_.choose_language(guest_.language);
}

void Session::pulse() {
  if (!may_hold()) answers_.refuse_held(objection_of(why_adrift_));
  if (around_.runtime.now() < kept_alive_at_ + keep_alive_every) return;
  kept_alive_at_ = around_.runtime.now();
  tell_sector(command::KeepAlive{});
}

void Session::hold_no_more() {
  holds_commands_ = false;
  answers_.refuse_held(objection_of(why_adrift_));
}

void Session::log_out() {
  if (std::exchange(logged_out_, true)) return;
  hold_no_more();
  around_.outbox.log_out({player(), login_, acknowledged_}, sector_, around_.runtime.now());
}

bool Session::write(v1::Update& update, UpdateTail& tail) {
  update.set_tick(tick_);
  update.set_time_ms(time_.ms);
  update.set_presence(presence());
  bool news = std::exchange(presence_written_, update.presence()) != update.presence();
  news |= answers_.write(update);
  update.set_tempo_percent(tempo_percent_);
  news |= std::exchange(tempo_written_, tempo_percent_) != tempo_percent_;
  if (place_ && update.presence() == v1::PRESENCE_QUEUED) {
    update.mutable_queue()->set_position(place_->position);
    update.mutable_queue()->set_length(place_->length);
  }
  news |= std::exchange(position_written_, update.queue().position()) != update.queue().position();
  if (can_see()) news |= view_.cut(vantage(), update, tail);
  update.set_events_dropped(std::exchange(strikes_dropped_, 0));
  news |= earpiece_.write(update);
  news |= notices_.write(update) || update.events_dropped() > 0;

  const Instant now = around_.runtime.now();
  if (!news && now < written_at_ + longest_silence) return false;
  written_at_ = now;
  return true;
}

// A gate or a move is usually over before a player could notice, and should cost no command.
bool Session::may_hold() const {
  return holds_commands_ && !sector_ && why_adrift_ != v1::PRESENCE_SECTOR_LOST &&
         around_.runtime.now() < adrift_since_ + around_.limits.time_to_hold;
}

// Frames of different sectors overtake each other, so a sector keeps the character until it says
// otherwise. The next one says again and again that it has it, and loses nothing by waiting.
bool Session::follow_into(const Frame& frame) {
  if (!sector_) {
    sector_ = frame.sector;
    greet_sector();
  }
  if (sector_ != frame.sector) return false;
  // An operator is stepping it, and its ticks use up the grace period as any others do.
  if (presence() == v1::PRESENCE_SECTOR_PAUSED)
    stepped_ticks_ += std::max<Tick>(frame.tick - tick_, 0);
  if (stepped_ticks_ >= keep_alive_every.count() * ticks_per_second) {
    stepped_ticks_ = 0;
    around_.outbox.add(sector_, {player(), login_, 0, command::KeepAlive{}});
  }
  tick_ = frame.tick;
  time_ = frame.time;
  tempo_percent_ = frame.tempo_percent;
  return true;
}

void Session::greet_sector() {
  kept_alive_at_ = around_.runtime.now();
  tell_sector(command::KeepAlive{});
  if (acknowledged_ > 0) tell_sector(command::Acknowledge{acknowledged_});
}

void Session::leave_sector(v1::Presence why) {
  sector_ = {};
  why_adrift_ = why;
  notices_.leave_sector();
  earpiece_.abandon_questions();
  adrift_since_ = around_.runtime.now();
}

void Session::tell_sector(const command::Action& action) {
  if (presence() == v1::PRESENCE_IN_SECTOR || presence() == v1::PRESENCE_QUEUED)
    around_.outbox.add(sector_, {player(), login_, 0, action});
}

v1::Presence Session::presence() const {
  if (!sector_) return why_adrift_;
  if (around_.sectors[sector_.index].paused) return v1::PRESENCE_SECTOR_PAUSED;
  return place_ ? v1::PRESENCE_QUEUED : v1::PRESENCE_IN_SECTOR;
}

// In the middle of a reload, the gateway may lack the map or be waiting for its cells.
bool Session::can_see() const {
  return sector_ && !place_ && status_->location.map &&
         around_.sectors[sector_.index].mirror.find(player()) != nullptr;
}

Vantage Session::vantage() const {
  return {around_.lexicon, around_.sectors[sector_.index].mirror, *status_, around_.limits};
}

}  // namespace yonder
