#include "server/gateway/notices.h"

#include <utility>

#include "server/gateway/wire.h"
#include "server/journal/journal.h"

namespace yonder {

void Notices::note(const ChatLine& line) {
  wire::write(line, chat_.emplace_back());
  if (chat_.size() <= limits_.chat_waiting) return;
  chat_.pop_front();
  ++chat_dropped_;
}

void Notices::note(const Announcement& announcement) {
  announcements_.push_back(announcement.text);
  if (announcements_.size() > limits_.announcements_waiting) announcements_.pop_front();
}

void Notices::note(const Contents& contents) {
  if (!contents.open && contents.container != open_container_) return;
  open_container_ = contents.open ? contents.container : RecordId{};
  wire::write(lexicon_, contents, contents_.emplace());
}

void Notices::note(const TradeNews& trade) {
  const bool over = trade.stage == TradeStage::done || trade.stage == TradeStage::cancelled;
  partner_ = over ? RecordId{} : trade.partner;
  trade_ = trade;
}

// These need no bound of their own: a sector stops a player who has too many unacknowledged.
void Notices::note(const Receipt& receipt) {
  if (receipt.number <= last_receipt_) return;
  last_receipt_ = receipt.number;
  receipts_.push_back(receipt);
}

// Two sectors' confirmations may overtake each other. The gate between them gave a receipt.
void Notices::note(const PlayerRecord& committed, Language language) {
  if (committed.last_receipt < sheet_as_of_receipt_) return;
  sheet_as_of_receipt_ = committed.last_receipt;
  // Any that were kept back while the gateway's content could not read the record.
  for (const Receipt& receipt : committed.receipts) note(receipt);
  wire::write(lexicon_, committed, sheet_.emplace());
  wire::write_journal(lexicon_.world(), committed, language, *sheet_);
}

void Notices::leave_sector() {
  if (open_container_) note(Contents{.container = open_container_, .open = false});
  if (partner_) note(TradeNews{.partner = partner_, .stage = TradeStage::cancelled});
}

bool Notices::write(v1::Update& update) {
  for (v1::ChatLine& line : chat_) *update.add_chat() = std::move(line);
  chat_.clear();
  update.set_chat_dropped(std::exchange(chat_dropped_, 0));
  for (std::string& text : announcements_) update.add_announcements(std::move(text));
  announcements_.clear();

  if (contents_) *update.mutable_contents() = std::move(*contents_);
  contents_.reset();
  if (trade_) wire::write(lexicon_, *trade_, *update.mutable_trade());
  trade_.reset();

  for (const Receipt& receipt : receipts_) wire::write(lexicon_, receipt, *update.add_receipts());
  receipts_.clear();
  last_receipt_written_ = last_receipt_;
  if (sheet_) {
    const std::string before = std::exchange(sheet_written_, sheet_->SerializeAsString());
    if (before != sheet_written_) *update.mutable_sheet() = std::move(*sheet_);
    sheet_.reset();
  }
  return !update.chat().empty() || update.has_contents() || update.has_trade() ||
         !update.receipts().empty() || update.has_sheet() || !update.announcements().empty();
}

}  // namespace yonder
