#include "server/gateway/notices.h"

#include <algorithm>
#include <utility>

#include "server/gateway/wire.h"

namespace yonder {
namespace {

bool is_over(const TradeNews& trade) {
  return trade.stage == TradeStage::done || trade.stage == TradeStage::cancelled;
}

void keep_newest(auto& queue, std::size_t most, std::uint32_t& dropped) {
  if (queue.size() <= most) return;
  queue.pop_front();
  ++dropped;
}

}  // namespace

void Notices::note(const HeardLine& line) {
  lines_.push_back(line);
  keep_newest(lines_, limits_.lines_waiting, lines_dropped_);
}

void Notices::note(const ChatLine& line) {
  wire::write(line, chat_.emplace_back());
  keep_newest(chat_, limits_.chat_waiting, chat_dropped_);
}

void Notices::note(const Contents& contents) {
  if (!contents.open && contents.container != open_container_) return;
  open_container_ = contents.open ? contents.container : RecordId{};
  contents_ = contents;
}

// Others' proposals are what can pile up, so it is never the character's own trade that gives way.
void Notices::note(const TradeNews& trade) {
  std::erase_if(trades_, [&](const KeptTrade& kept) { return kept.news.partner == trade.partner; });
  trades_.push_back({trade});
  if (trades_.size() <= limits_.trades_kept) return;
  const auto spare = std::ranges::find_if(trades_, [](const KeptTrade& kept) {
    return kept.news.stage == TradeStage::asked || is_over(kept.news);
  });
  trades_.erase(spare == trades_.end() ? trades_.begin() : spare);
}

// These need no bound of their own: a sector stops a player who has too many unacknowledged.
void Notices::note(const Receipt& receipt) {
  if (receipt.number <= last_receipt_) return;
  last_receipt_ = receipt.number;
  receipts_.push_back(receipt);
}

// Two sectors' confirmations may overtake each other. The gate between them gave a receipt.
void Notices::note(const PlayerRecord& committed) {
  if (committed.last_receipt < sheet_as_of_receipt_) return;
  sheet_as_of_receipt_ = committed.last_receipt;
  wire::write(world_, committed, sheet_.emplace());
}

void Notices::leave_sector() {
  if (open_container_) note(Contents{.container = open_container_, .open = false});
  for (KeptTrade& kept : trades_)
    if (!is_over(kept.news))
      kept = {{.partner = kept.news.partner, .stage = TradeStage::cancelled}};
}

bool Notices::write(v1::Update& update) {
  for (const HeardLine& line : lines_) wire::write(line, *update.add_lines());
  lines_.clear();
  update.set_events_dropped(update.events_dropped() + std::exchange(lines_dropped_, 0));
  for (v1::ChatLine& line : chat_) *update.add_chat() = std::move(line);
  chat_.clear();
  update.set_chat_dropped(std::exchange(chat_dropped_, 0));

  if (contents_) wire::write(world_, *contents_, *update.mutable_contents());
  contents_.reset();
  for (KeptTrade& kept : trades_)
    if (!std::exchange(kept.written, true)) wire::write(world_, kept.news, *update.add_trades());
  std::erase_if(trades_, [](const KeptTrade& kept) { return is_over(kept.news); });

  for (const Receipt& receipt : receipts_) wire::write(world_, receipt, *update.add_receipts());
  receipts_.clear();
  last_receipt_written_ = last_receipt_;
  if (sheet_) {
    const std::string before = std::exchange(sheet_written_, sheet_->SerializeAsString());
    if (before != sheet_written_) *update.mutable_sheet() = std::move(*sheet_);
    sheet_.reset();
  }
  return !update.lines().empty() || !update.chat().empty() || update.has_contents() ||
         !update.trades().empty() || !update.receipts().empty() || update.has_sheet();
}

}  // namespace yonder
