// What one client alone is yet to be told, apart from answers and lines. Each sort of news has a
// bound of its own, so that none crowds out another, and what describes a state replaces the news
// before it.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "server/gateway/lexicon.h"
#include "server/gateway/limits.h"
#include "sim/state/frame.h"
#include "yonder/v1/update.pb.h"

namespace yonder {

class Notices {
 public:
  Notices(const Lexicon& lexicon, const GatewayLimits& limits)
      : lexicon_(lexicon), limits_(limits) {}

  void note(const ChatLine& line);
  void note(const Announcement& announcement);
  void note(const Contents& contents);
  void note(const TradeNews& trade);
  void note(const Receipt& receipt);
  void note(const PlayerRecord& committed, Language language);
  // No container stays open and no trade goes on, and a sector that is lost cannot say so.
  void leave_sector();

  std::int64_t last_receipt_written() const { return last_receipt_written_; }
  // Says whether there was any.
  bool write(v1::Update& update);

 private:
  const Lexicon& lexicon_;
  const GatewayLimits& limits_;

  std::deque<v1::ChatLine> chat_;
  std::uint32_t chat_dropped_ = 0;
  std::deque<std::string> announcements_;
  RecordId open_container_;
  std::optional<v1::Contents> contents_;
  RecordId partner_;  // of a trade that is proposed or open
  std::optional<TradeNews> trade_;
  std::vector<Receipt> receipts_;
  std::int64_t last_receipt_ = 0;
  std::int64_t last_receipt_written_ = 0;
  std::optional<v1::Sheet> sheet_;
  std::int64_t sheet_as_of_receipt_ = 0;
  std::string sheet_written_;  // encoded
};

}  // namespace yonder
