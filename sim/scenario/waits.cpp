#include "sim/scenario/waits.h"

namespace yonder::scenario {
namespace {

std::optional<WaitId> extract(std::map<std::int64_t, WaitId>& index, std::int64_t number) {
  const auto found = index.extract(number);
  return found ? std::optional(found.mapped()) : std::nullopt;
}

}  // namespace

WaitId Waits::add(RecordId carrier, Wait wait) {
  const WaitId id{carrier, ++last_number_};
  if (wait.until > 0) alarms_.emplace(std::pair(wait.until, id.second), carrier);
  if (wait.question > 0) questions_.emplace(wait.question, id);
  if (wait.inquiry > 0) inquiries_.emplace(wait.inquiry, id);
  if (wait.holds_turn) ++turns_held_;
  all_.emplace(id, std::move(wait));
  return id;
}

std::optional<Wait> Waits::take(WaitId id) {
  auto found = all_.extract(id);
  if (!found) return std::nullopt;
  Wait& wait = found.mapped();
  alarms_.erase({wait.until, id.second});
  questions_.erase(wait.question);
  inquiries_.erase(wait.inquiry);
  if (wait.holds_turn) --turns_held_;
  return std::move(wait);
}

std::optional<WaitId> Waits::next_due(Tick now) {
  if (alarms_.empty() || alarms_.begin()->first.first > now) return std::nullopt;
  const auto due = alarms_.extract(alarms_.begin());
  return WaitId{due.mapped(), due.key().second};
}

std::optional<WaitId> Waits::replied(std::int64_t question) {
  return extract(questions_, question);
}

std::optional<WaitId> Waits::answered(std::int64_t inquiry) {
  return extract(inquiries_, inquiry);
}

std::vector<WaitId> Waits::of(RecordId carrier) const {
  std::vector<WaitId> ids;
  for (auto it = all_.lower_bound({carrier, 0}); it != all_.end() && it->first.first == carrier;
       ++it)
    ids.push_back(it->first);
  return ids;
}

std::vector<LedgerQuestion> Waits::unanswered() const {
  std::vector<LedgerQuestion> questions;
  questions.reserve(inquiries_.size());
  for (const auto& [number, id] : inquiries_) questions.push_back({number, *all_.at(id).query});
  return questions;
}

RecordId Waits::a_turn_holder() const {
  for (const auto& [id, wait] : all_)
    if (wait.holds_turn) return id.first;
  return {};
}

}  // namespace yonder::scenario
