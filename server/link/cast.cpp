#include "server/link/cast.h"

#include <algorithm>
#include <set>
#include <utility>

namespace yonder::link {
namespace {

void add_receipts(RecordId player, const std::vector<Receipt>& receipts, Confirmations& out) {
  for (const Receipt& receipt : receipts) out.receipts.push_back({player, receipt});
}

void introduce(const PlayerRecord& character, Confirmations& out) {
  out.logins.push_back({character.id, character.ticket, character.login});
  add_receipts(character.id, character.receipts, out);
}

void sort_without_repeats(auto& items, const auto& key) {
  std::ranges::sort(items, {}, key);
  items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

}  // namespace

std::optional<RollCall> Cast::note(const Frame& frame,
                                   const std::function<bool(RecordId)>& is_here) {
  RollCall change{sector_};
  for (const PlayerGone& gone : frame.gone) {
    (gone.logged_out ? change.logged_out : change.in_transit).push_back(gone.player);
    Departed& departed = departed_[gone.player] = {};
    if (auto entry = present_.extract(gone.player))
      departed.receipts = std::move(entry.mapped().receipts);
  }
  // The next commit names again those who have come back.
  std::erase_if(departed_, [&](const auto& entry) { return is_here(entry.first); });
  if (frame.gone.empty()) return std::nullopt;
  return change;
}

std::optional<RollCall> Cast::complete(Confirmations& confirmations) {
  RollCall change{sector_};
  for (const PlayerRecord& character : confirmations.characters) {
    if (const auto departed = departed_.find(character.id); departed != departed_.end()) {
      departed->second.receipts = character.receipts;
      continue;
    }
    const auto [kept, is_new] = present_.try_emplace(character.id);
    if (is_new) change.present.push_back({character.id, character.name_key});
    if (is_new || kept->second.login != character.login) introduce(character, confirmations);
    kept->second = character;
  }
  add_receipts_of_departed(confirmations);
  sort_without_repeats(confirmations.logins,
                       [](const AcceptedLogin& it) { return std::pair(it.player, it.login); });
  sort_without_repeats(confirmations.receipts, [](const PlayerReceipt& it) {
    return std::pair(it.player, it.receipt.number);
  });
  if (change.present.empty()) return std::nullopt;
  return change;
}

// A gateway that began to follow them after they went was recalled nothing.
void Cast::add_receipts_of_departed(Confirmations& confirmations) {
  if (departed_.empty()) return;
  std::set<RecordId> receivers;
  for (const PlayerReceipt& issued : confirmations.receipts) receivers.insert(issued.player);
  for (auto& [player, departed] : departed_) {
    if (receivers.contains(player)) add_receipts(player, departed.receipts, confirmations);
    --departed.commits_left;
  }
  std::erase_if(departed_, [](const auto& entry) { return entry.second.commits_left == 0; });
}

Confirmations Cast::recall(RecordId player) const {
  Confirmations confirmations;
  if (const auto kept = present_.find(player); kept != present_.end()) {
    introduce(kept->second, confirmations);
    confirmations.characters.push_back(kept->second);
  }
  return confirmations;
}

RollCall Cast::roll() const {
  RollCall all{.sector = sector_, .complete = true};
  all.present.reserve(present_.size());
  for (const auto& [player, character] : present_)
    all.present.push_back({player, character.name_key});
  return all;
}

}  // namespace yonder::link
