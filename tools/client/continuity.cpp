#include "tools/client/continuity.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/client/renumbering.h"

namespace yonder::client {
namespace {

// A command that was accepted, and is not in the sheet after this long, may have been undone.
constexpr std::chrono::seconds longest_doubt{2};
constexpr std::size_t receipts_remembered = 512;

// Whether the sector never weighed the command's id, and so has said nothing of an earlier try.
bool never_weighed(v1::RefusalReason reason) {
  switch (reason) {
    case v1::REFUSAL_REASON_TOO_FAST:
    case v1::REFUSAL_REASON_OVERLOADED:
    case v1::REFUSAL_REASON_BETWEEN_SECTORS:
    case v1::REFUSAL_REASON_SECTOR_PAUSED:
    case v1::REFUSAL_REASON_SECTOR_MOVING:
    case v1::REFUSAL_REASON_QUEUED: return true;
    default: return false;
  }
}

}  // namespace

void Continuity::begin_stream() {
  last_in_stream_ = 0;
  greeted_ = false;
  if (doubt_) doubt_->sequence = 0;
}

std::int64_t Continuity::take(Picture& picture) {
  if (picture.presence == v1::PRESENCE_UNSPECIFIED) return 0;
  const std::int64_t before = last_in_stream_;
  for (v1::Receipt& receipt : std::exchange(picture.receipts, {}))
    if (is_new(receipt)) picture.receipts.push_back(std::move(receipt));
  if (!std::exchange(greeted_, true)) greet(picture.welcome);
  if (std::exchange(welcomes_, picture.welcomes) != picture.welcomes)
    definitions_ = picture.welcome.definitions();
  last_id_ = std::max(last_id_, picture.sheet.last_command_id());
  settle(picture);
  return last_in_stream_ > before ? last_in_stream_ : 0;
}

v1::Command Continuity::identify(v1::Command command) {
  command.set_id(++last_id_);
  doubt_ = {.command = command};
  return command;
}

std::optional<v1::Command> Continuity::again(const Picture& picture, Time now) {
  if (!doubt_ || !picture.in_sector()) return std::nullopt;
  const bool may_yet_show =
      picture.last_sequence < doubt_->sequence || now < doubt_->sent_at + longest_doubt;
  if (doubt_->sequence != 0 && may_yet_show) return std::nullopt;
  doubt_->resent = true;
  ++mishaps_.commands_resent;
  return doubt_->command;
}

void Continuity::sent(std::uint64_t sequence, Time now) {
  if (!doubt_) return;
  doubt_->sequence = sequence;
  doubt_->sent_at = now;
}

bool Continuity::is_new(const v1::Receipt& receipt) {
  const std::int64_t number = receipt.number();
  const Fingerprint fingerprint{receipt.time_ms(), receipt.event_case(), receipt.command_id()};
  const bool rising = number > last_in_stream_;
  last_in_stream_ = std::max(last_in_stream_, number);
  if (last_receipt_ && number <= *last_receipt_) {
    const auto earlier = recent_.find(number);
    const bool alike = earlier == recent_.end() || earlier->second == fingerprint;
    ++(rising && alike ? mishaps_.receipts_repeated : mishaps_.receipts_doubled);
    return false;
  }
  skip_to(number - 1);
  last_receipt_ = number;
  recent_[number] = fingerprint;
  if (recent_.size() > receipts_remembered) recent_.erase(recent_.begin());
  return true;
}

// Those before the first stream were another client's to deal with.
void Continuity::skip_to(std::int64_t number) {
  const std::int64_t last = last_receipt_.value_or(number);
  mishaps_.receipts_missed += std::max<std::int64_t>(number - last, 0);
  last_receipt_ = std::max(last, number);
}

void Continuity::greet(const v1::Welcome& welcome) {
  // The first update has all that were waiting.
  skip_to(welcome.last_receipt_number());
  if (doubt_ && !renumber(doubt_->command, definitions_, welcome.definitions())) doubt_.reset();
  definitions_ = welcome.definitions();
}

void Continuity::settle(const Picture& picture) {
  if (!doubt_) return;
  const v1::Refusal* refusal = doubt_->sequence == 0 ? nullptr : picture.refusal(doubt_->sequence);
  if (picture.sheet.last_command_id() >= doubt_->command.id()) {
    doubt_.reset();
  } else if (refusal && refusal->reason() != v1::REFUSAL_REASON_REPEATED) {
    const bool open = refusal->reason() == v1::REFUSAL_REASON_SECTOR_LOST ||
                      (doubt_->resent && never_weighed(refusal->reason()));
    if (open)
      doubt_->sequence = 0;
    else
      doubt_.reset();
  }
}

}  // namespace yonder::client
