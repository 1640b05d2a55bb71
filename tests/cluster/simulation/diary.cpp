#include "tests/cluster/simulation/diary.h"

#include <fmt/core.h>

#include <memory>

#include "server/gateway/wire.h"
#include "tools/client/picture.h"

namespace yonder::cluster {
namespace {

// As a gateway with no items at all would put it.
v1::Receipt by_names(v1::Receipt receipt, const v1::Definitions& definitions) {
  if (!receipt.has_items_moved()) return receipt;
  v1::ItemsMoved& moved = *receipt.mutable_items_moved();
  for (auto* stacks : {moved.mutable_gained(), moved.mutable_lost()}) {
    for (v1::Stack& stack : *stacks) {
      if (stack.item_id() == 0) continue;
      stack.set_item_name(client::name_of(definitions.items(), stack.item_id()));
      stack.clear_item_id();
    }
  }
  return receipt;
}

}  // namespace

void Diary::receipt(const v1::Receipt& told, std::int64_t previous,
                    const v1::Definitions& definitions, const Biography& stored) {
  const std::int64_t number = told.number();
  const auto complain = [&](std::string_view what) {
    findings_.violation(fmt::format("receipt {} of {} {}", number, name_, what));
  };
  if (number < 1 || number > std::ssize(stored.receipts)) {
    complain("came before its commit");
    return;
  }
  const Receipt& truth = stored.receipts[number - 1];
  v1::Receipt expected;
  wire::write(Lexicon(std::make_shared<World>()), truth, expected);
  if (by_names(told, definitions).SerializeAsString() != expected.SerializeAsString())
    complain("differs from what was stored");

  // An acknowledgement in another of the player's streams may let this one skip some.
  if (number <= previous) {
    complain("came twice in one stream");
  } else if (number > last_receipt_ + 1) {
    complain(fmt::format("came after {}", last_receipt_));
  } else if (number <= last_receipt_) {
    findings_.count("repeated receipts");
  } else {
    take_in(truth);
  }
}

void Diary::take_in(const Receipt& receipt) {
  last_receipt_ = receipt.number;
  findings_.count("receipts");
  if (std::holds_alternative<receipt::Crossed>(receipt.event)) findings_.count("gates passed");
  const auto* moved = std::get_if<receipt::ItemsMoved>(&receipt.event);
  if (!moved) return;
  for (const Stack& stack : moved->gained) holdings_[stack.item] += stack.count;
  for (const Stack& stack : moved->lost) holdings_[stack.item] -= stack.count;
  if (moved->reason == "buy") findings_.count("purchases");
  if (moved->reason == "take") findings_.count("corpses looted");
  // Both sides have a receipt, and the one who closed the trade has its command's id.
  if (moved->reason == "trade" && receipt.command != 0) findings_.count("trades");
}

void Diary::sent(std::int64_t id, bool gives_receipt) {
  Attempts& attempts = commands_[id];
  ++attempts.in_doubt;
  attempts.gives_receipt = gives_receipt;
}

void Diary::close(const Biography& stored) {
  if (last_receipt_ != stored.latest.last_receipt) {
    findings_.violation(fmt::format("{} has had {} of {} receipts", name_, last_receipt_,
                                    stored.latest.last_receipt));
  }
  for (const Stack& stack : stored.latest.belongings.items) holdings_[stack.item] -= stack.count;
  for (const auto& [item, excess] : holdings_) {
    if (excess != 0) {
      findings_.violation(
          fmt::format("receipts give {} {} more of {} than they hold", name_, excess, item));
    }
  }
  check_commands(stored);
}

// Each of the commands that players give an id has one receipt at most.
void Diary::check_commands(const Biography& stored) {
  std::map<std::int64_t, int> effects;
  for (const Receipt& receipt : stored.receipts)
    if (receipt.command != 0) ++effects[receipt.command];
  for (const auto& [id, attempts] : commands_) {
    const int times = effects[id];
    std::string_view wrong;
    if (times > 1)
      wrong = "took effect more than once";
    else if (attempts.in_doubt == 0 && (times > 0 || attempts.confirmed))
      wrong = "was refused, and took effect";
    else if (attempts.confirmed && attempts.gives_receipt && times == 0)
      wrong = "was confirmed, and took no effect";
    if (!wrong.empty()) findings_.violation(fmt::format("command {} of {} {}", id, name_, wrong));
  }
}

}  // namespace yonder::cluster
