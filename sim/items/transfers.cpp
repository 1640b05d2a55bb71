#include "sim/items/transfers.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "sim/items/stacks.h"
#include "sim/state/receipts.h"

namespace yonder::items {
namespace {

// What each holder would have.
using Outcome = std::map<RecordId, std::vector<Stack>>;

std::int64_t capacity_of(const Books& books, RecordId holder) {
  const World& world = books.now.world;
  if (const auto* player = books.records.find<PlayerRecord>(holder))
    return world.kinds[player->kind].spoils.capacity;
  if (const auto* person = books.records.find<PersonRecord>(holder))
    return world.kinds[person->kind].spoils.capacity;
  const auto& container = books.records.get<ContainerRecord>(holder);
  if (container.sort == ContainerSort::corpse) return max_item_count;
  if (container.sort == ContainerSort::pile) return world.item_rules.pile_capacity;
  return world.containers[world.containers.find(container.name)].capacity;
}

// Content may have lowered a capacity below what is held already.
bool fits(const Books& books, RecordId holder, std::span<const Stack> after) {
  const std::int64_t room = room_for(books.now.world, after);
  return room <= capacity_of(books, holder) ||
         room <= room_for(books.now.world, held_by(books.records, holder).items);
}

Refusal work_out(const Books& books, std::span<const Move> moves, Outcome& outcome) {
  const auto adjust = [&](RecordId holder, const std::string& item, std::int64_t by) {
    if (!holder) return true;
    std::vector<Stack>& stacks =
        outcome.try_emplace(holder, held_by(books.records, holder).items).first->second;
    const std::int64_t count = count_of(stacks, item) + by;
    set_count(stacks, item, count);
    return count >= 0 && count <= max_item_count;
  };
  for (const auto& [giver, taker, stack] : moves) {
    if (stack.count < 1 || stack.count > max_item_count || giver == taker)
      return Refusal::malformed;
    if (!adjust(giver, stack.item, -stack.count)) return Refusal::not_enough;
  }
  for (const auto& [giver, taker, stack] : moves)
    if (!adjust(taker, stack.item, stack.count)) return Refusal::no_room;
  const auto has_room = [&](const auto& it) { return fits(books, it.first, it.second); };
  return std::ranges::all_of(outcome, has_room) ? Refusal::none : Refusal::no_room;
}

void issue_receipt(const Books& books, RecordId player, std::span<const Move> moves,
                   const std::string& reason) {
  receipt::ItemsMoved moved{.reason = reason};
  for (const auto& [giver, taker, stack] : moves) {
    if (giver != player && taker != player) continue;
    add(giver == player ? moved.lost : moved.gained, stack);
    moved.other = giver == player ? taker : giver;
  }
  receipts::issue(books.changes, books.records.change<PlayerRecord>(player), books.now.time,
                  std::move(moved));
}

void settle(const Books& books, Outcome outcome, std::span<const Move> moves,
            const std::string& reason) {
  for (auto& [holder, stacks] : outcome) {
    Belongings& belongings = change_belongings(books.records, holder);
    belongings.items = std::move(stacks);
    std::erase_if(belongings.worn,
                  [&](const std::string& item) { return count_of(belongings.items, item) == 0; });
    if (holder.type() == RecordType::player) issue_receipt(books, holder, moves, reason);
  }
  for (const auto& [giver, taker, stack] : moves)
    books.changes.transfers.push_back(
        {books.now.time, giver, taker, stack.item, stack.count, reason});
}

}  // namespace

const Belongings& held_by(const RecordBook& records, RecordId holder) {
  if (const auto* player = records.find<PlayerRecord>(holder)) return player->belongings;
  if (const auto* person = records.find<PersonRecord>(holder)) return person->belongings;
  return records.get<ContainerRecord>(holder).belongings;
}

Belongings& change_belongings(RecordBook& records, RecordId holder) {
  if (holder.type() == RecordType::player) return records.change<PlayerRecord>(holder).belongings;
  if (holder.type() == RecordType::person) return records.change<PersonRecord>(holder).belongings;
  return records.change<ContainerRecord>(holder).belongings;
}

std::vector<Move> moves_of(RecordId giver, RecordId taker, std::span<const Stack> stacks) {
  std::vector<Move> moves;
  moves.reserve(stacks.size());
  for (const Stack& stack : stacks) moves.push_back({giver, taker, stack});
  return moves;
}

Refusal transfer(const Books& books, std::span<const Move> moves, const std::string& reason) {
  Outcome outcome;
  if (const Refusal refusal = work_out(books, moves, outcome); refusal != Refusal::none)
    return refusal;
  settle(books, std::move(outcome), moves, reason);
  return Refusal::none;
}

bool can_swap(const Books& books, RecordId holder, std::span<const Stack> given,
              std::span<const Stack> taken) {
  std::vector<Move> moves = moves_of(holder, {}, given);
  std::ranges::copy(moves_of({}, holder, taken), std::back_inserter(moves));
  Outcome outcome;
  return work_out(books, moves, outcome) == Refusal::none;
}

void must_transfer(const Books& books, std::span<const Move> moves, const std::string& reason) {
  require(transfer(books, moves, reason) == Refusal::none, "a sure transfer is accepted");
}

void bestow(const Books& books, RecordId holder, Stack stack, const std::string& reason) {
  std::vector<Stack> after = held_by(books.records, holder).items;
  stack.count = std::min(stack.count, max_item_count - count_of(after, stack.item));
  if (stack.count < 1) return;
  add(after, stack);
  const Move move{{}, holder, std::move(stack)};
  settle(books, {{holder, std::move(after)}}, {&move, 1}, reason);
}

void top_up(const Books& books, RecordId holder, std::span<const Stack> wanted,
            const std::string& reason) {
  std::vector<Stack> after = held_by(books.records, holder).items;
  std::vector<Move> moves;
  for (const auto& [item, count] : wanted) {
    const std::int64_t held = count_of(after, item);
    if (held >= count) continue;
    set_count(after, item, count);
    if (fits(books, holder, after))
      moves.push_back({{}, holder, {item, count - held}});
    else
      set_count(after, item, held);
  }
  must_transfer(books, moves, reason);
}

}  // namespace yonder::items
