#include "tests/cluster/simulation/player.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "tests/cluster/simulation/endings.h"
#include "tools/client/commands.h"

namespace yonder::cluster {
namespace {

// An update is promised every second.
constexpr Time longest_silence = 3s;
constexpr Time longest_wait_for_welcome = 10s;
constexpr Time send_again_after = 700ms;

}  // namespace

Player::Player(const Surroundings& around, std::string name)
    : around_(around),
      scheduler_(around.scheduler),
      name_(std::move(name)),
      id_(player_id(name_)),
      diary_(name_, around.findings),
      habits_(scheduler_, around.everyone) {
  scheduler_.after(scheduler_.between(0s, 2s), nullptr, [this] { think(); });
}

void Player::drop_stream() {
  if (!stream_) return;
  around_.findings.count("dropped streams");
  stream_->drop(scheduler_.chance(0.5) ? 0s : scheduler_.between(0s, 5s));
}

void Player::log_in_again() {
  if (!stream_ || stream_->over()) return;
  around_.findings.count("second logins");
  older_streams_.push_back(std::exchange(stream_, nullptr));
}

std::string Player::unrest() const {
  if (!stream_ || !stream_->picture.in_sector()) {
    return fmt::format("{} is not playing ({})", name_,
                       stream_ ? v1::Presence_Name(stream_->picture.presence) : "no stream");
  }
  if (!older_streams_.empty()) return name_ + " has two streams";
  if (!stream_->unanswered.empty()) return name_ + " has a command unanswered";
  if (!proved_) return name_ + " has had no command confirmed at home";
  if (diary_.last_receipt() < biography().latest.last_receipt) return name_ + " is owed a receipt";
  if (!biography().latest.receipts.empty()) return name_ + " has an acknowledgement not stored";
  return {};
}

void Player::think() {
  mind_streams();
  if (stream_ && stream_->picture.updates > 0) act(*stream_);
  scheduler_.after(scheduler_.between(50ms, 350ms), nullptr, [this] { think(); });
}

void Player::mind_streams() {
  const auto has_failed = [this](const std::shared_ptr<Stream>& stream) {
    const Time silence = scheduler_.now() - stream->last_heard;
    // After a crash, what the gateway had sent still arrives, and then the connection is reset.
    if ((!stream->entrance.process.alive() && silence > 200ms) ||
        silence > (stream->picture.updates > 0 ? longest_silence : longest_wait_for_welcome))
      stream->drop({});
    return stream->over();
  };
  std::erase_if(older_streams_, has_failed);
  if (stream_ && !has_failed(stream_)) return;

  stream_ = nullptr;
  Entrance* entrance = around_.any_entrance();
  if (!entrance) return;
  spdlog::info("{} joins at {}", name_, entrance->process.name);
  stream_ = std::make_shared<Stream>(
      scheduler_, *entrance,
      Stream::Handlers{[this](Stream& stream, const v1::PlayResponse& response) {
                         if (response.has_welcome()) around_.findings.count("logins");
                         if (response.has_update()) heard(stream, response.update());
                       },
                       std::bind_front(&Player::ended, this)});
  stream_->login_before = biography().latest.login;
  stream_->open(name_);
}

void Player::act(Stream& stream) {
  if (stream.acknowledged < stream.last_receipt && (calm_ || scheduler_.chance(0.3)))
    stream.send(client::acknowledge(stream.acknowledged = stream.last_receipt));
  // A real client does not always wait to be told that it can act.
  if (!stream.picture.in_sector() && (calm_ || !scheduler_.chance(0.2))) return;
  if (stream.picture.map.name().empty()) return;

  if (in_doubt_) {
    const bool impatient = !calm_ && scheduler_.chance(0.2);
    if (!impatient && scheduler_.now() < in_doubt_->sent_at + send_again_after) return;
    around_.findings.count("commands sent again");
    const bool by_older =
        !older_streams_.empty() && older_streams_[0]->picture.updates > 0 && scheduler_.chance(0.3);
    send_in_doubt(by_older ? *older_streams_[0] : stream);
  } else if (auto wish = calm_ ? habits_.go_home(stream.picture) : habits_.next(stream.picture)) {
    begin(stream, std::move(*wish));
  } else if (calm_ && !proved_ && habits_.is_home(stream.picture)) {
    begin(stream, {[](const client::Picture&) { return client::stop(); }, Wish::Sort::lasting});
    proof_id_ = last_id_;
  }
}

void Player::begin(Stream& stream, Wish wish) {
  if (wish.sort == Wish::Sort::passing) {
    stream.send(wish.command(stream.picture));
    return;
  }
  in_doubt_ = {++last_id_, std::move(wish)};
  send_in_doubt(stream);
}

void Player::send_in_doubt(Stream& stream) {
  in_doubt_->sent_at = scheduler_.now();
  diary_.sent(in_doubt_->id, in_doubt_->wish.sort == Wish::Sort::receipted);
  const v1::Command command =
      client::with_id(in_doubt_->id, in_doubt_->wish.command(stream.picture));
  const std::uint64_t sequence = stream.send(command);
  if (spdlog::should_log(spdlog::level::debug)) {
    spdlog::debug("{} sends {} to {} as {}", name_, command.ShortDebugString(),
                  stream.entrance.process.name, sequence);
  }
}

void Player::heard(Stream& stream, const v1::Update& update) {
  for (const v1::Refusal& refusal : update.refusals()) refused(stream, refusal);
  stream.unanswered.accept_up_to(update.last_sequence());
  for (const v1::Receipt& receipt : update.receipts()) {
    spdlog::debug("{} has receipt {} for command {}", name_, receipt.number(),
                  receipt.command_id());
    diary_.receipt(receipt, std::exchange(stream.last_receipt, receipt.number()),
                   stream.picture.welcome.definitions(), biography());
  }
  if (in_doubt_ && update.sheet().last_command_id() == in_doubt_->id) {
    diary_.confirmed(in_doubt_->id);
    proved_ |= in_doubt_->id == proof_id_;
    in_doubt_.reset();
  }
  if (update.has_welcome()) around_.findings.count("new welcomes");
  if (update.has_queue()) around_.findings.count("updates in a queue");
  if (update.tempo_percent() < 100) around_.findings.count("slowed updates");
  if (update.presence() == v1::PRESENCE_SECTOR_PAUSED) around_.findings.count("paused updates");
  stream.picture.strikes.clear();
}

void Player::refused(Stream& stream, const v1::Refusal& refusal) {
  spdlog::debug("{} is refused {}: {}", name_, refusal.sequence(), refusal.explanation());
  const auto command = stream.unanswered.refuse(refusal.sequence());
  if (!command) {
    around_.findings.violation(
        fmt::format("{} had a second answer to a command: {}", name_, refusal.explanation()));
    return;
  }
  const std::int64_t id = *command;
  if (id == 0 || refusal.reason() == v1::REFUSAL_REASON_SECTOR_LOST) return;
  diary_.refused(id);
  if (refusal.reason() == v1::REFUSAL_REASON_SECTOR_FULL)
    around_.findings.count("refusals at a full gate");
  if (refusal.reason() == v1::REFUSAL_REASON_REPEATED)
    around_.findings.count("refusals as repeated");
  else if (in_doubt_ && in_doubt_->id == id)
    in_doubt_.reset();
}

void Player::ended(const Stream& stream, Ending ending, const std::string& explanation) {
  const Entrance& entrance = stream.entrance;
  spdlog::info("{} ends a stream of {}: {}", entrance.process.name, name_, explanation);
  if (ending == Ending::taken_over) around_.findings.count("streams taken over");
  const Time now = scheduler_.now();
  if (!is_allowed({.ending = ending,
                   .welcomed = stream.picture.welcome.character_id() != 0,
                   .gateway_stopping = entrance.stopping,
                   .logins_since = std::ssize(biography().tickets) - stream.login_before,
                   .cut_off = entrance.cut_off_within({now - lately(), now})})) {
    around_.findings.violation(
        fmt::format("a stream of {} was ended without cause: {}", name_, explanation));
  }
}

}  // namespace yonder::cluster
