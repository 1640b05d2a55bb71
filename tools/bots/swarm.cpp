#include "tools/bots/swarm.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <thread>
#include <utility>

#include "tools/bots/bot.h"
#include "tools/client/account_client.h"
#include "tools/client/game_client.h"

namespace yonder::bots {
namespace {

std::string reason_of(const client::StreamEnd& end) {
  if (end.code == grpc::StatusCode::UNIMPLEMENTED)
    return "there is no game service at that address";
  return end.explanation.empty() ? "gRPC status " + std::to_string(end.code) : end.explanation;
}

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto think_every = 100ms;
constexpr auto time_to_join = 60s;
constexpr auto time_to_leave = 15s;

struct Player {
  Player(const std::string& address, const std::string& account, std::uint64_t character,
         std::uint64_t seed)
      : client(address, character, account), bot(seed) {}

  client::GameClient client;
  Bot bot;
  std::uint64_t awaited = 0;  // the sequence of the bot's last command
  std::string deed;           // of that command, until it is answered
  v1::RefusalReason refusal = v1::REFUSAL_REASON_UNSPECIFIED;
  std::int64_t last_id = 0;
  bool in_company = false;
};

std::chrono::milliseconds time_until(Clock::time_point deadline) {
  return std::max(duration_cast<std::chrono::milliseconds>(deadline - Clock::now()), 0ms);
}

// An id is written to the database, which is worth it only where a repeat would cost something.
bool needs_id(const v1::Command& command) {
  return command.has_buy() || command.has_sell() || command.has_take() || command.has_put() ||
         command.has_drop() || command.has_use_item() || command.has_perform();
}

// Says whether the bot's last command has been answered.
bool take_stock(Player& player, client::Picture& picture, Tally& tally) {
  if (const v1::Refusal* refusal = picture.refusal(player.awaited)) {
    player.refusal = refusal->reason();
    player.deed.clear();
  }
  const bool answered = picture.last_sequence >= player.awaited;
  if (answered && !player.deed.empty()) ++tally.accepted[std::exchange(player.deed, {})];
  const bool in_company = picture.sheet.party().members_size() > 1;
  if (!std::exchange(player.in_company, in_company) && in_company) ++tally.parties;
  player.last_id = std::max(player.last_id, picture.sheet.last_command_id());
  digest(picture, tally);
  return answered;
}

void think(Player& player, Elapsed now, Tally& tally) {
  std::int64_t last_receipt = 0;
  Decision command;
  player.client.with_picture([&](client::Picture& picture) {
    if (!picture.receipts.empty()) last_receipt = picture.receipts.back().number();
    if (take_stock(player, picture, tally))
      command = player.bot.decide(picture, now, std::exchange(player.refusal, {}));
    if (command) player.deed = deed_of(*command, picture);
  });
  if (last_receipt != 0) player.client.send(client::acknowledge(last_receipt));
  if (!command) return;
  if (needs_id(*command)) command->set_id(++player.last_id);
  player.awaited = player.client.send(std::move(*command));
}

// The account's first character, which it creates with choices of its own if need be.
std::uint64_t character_of(const client::AccountClient& account, const std::string& name,
                           Random random, Tally& tally) {
  if (const std::vector<v1::Character> known = account.list(); !known.empty()) return known[0].id();
  const auto any_of = [&](const auto& names) {
    return names.empty() ? "" : names[static_cast<int>(random.below(names.size()))];
  };
  const v1::GetCreationOptionsResponse options = account.options();
  const v1::Character created =
      account.create({.name = name,
                      .kind = any_of(options.kinds()),
                      .start = any_of(options.starts()),
                      .looks = fmt::format("{:08x}", random.next() >> 32)});
  ++tally.created;
  return created.id();
}

// Each bot has an account of its own, named like its character.
std::list<Player> connect(const SwarmPlan& plan, Tally& tally) {
  std::list<Player> players;
  for (std::int64_t number = 1; number <= plan.count; ++number) {
    const std::string name = fmt::format("bot-{}-{}", plan.seed, number);
    const std::uint64_t seed = hash_of(plan.seed, number);
    try {
      const client::AccountClient account(plan.address, name);
      players.emplace_back(plan.address, name, character_of(account, name, {~seed}, tally), seed);
    } catch (const client::CallFailed& failure) {
      // A server that does not answer would make each of the rest wait as long.
      const bool hopeless = failure.code == grpc::StatusCode::DEADLINE_EXCEEDED;
      tally.failures[reason_of({failure.code, failure.what()})] +=
          hopeless ? plan.count - number + 1 : 1;
      if (hopeless) break;
    }
  }
  return players;
}

// Returns those who got into the world.
std::list<Player> join(const SwarmPlan& plan, Tally& tally) {
  std::list<Player> players = connect(plan, tally);
  const Clock::time_point deadline = Clock::now() + time_to_join;
  players.remove_if([&](const Player& player) {
    if (player.client.wait_until(&client::Picture::in_sector, time_until(deadline))) return false;
    const std::optional<client::StreamEnd> end = player.client.wait_for_end({});
    ++tally.failures[end ? reason_of(*end) : "the character did not enter the world in time"];
    return true;
  });
  tally.connected = std::ssize(players);
  return players;
}

void play(std::list<Player>& players, std::chrono::seconds length, Tally& tally) {
  const auto has_ended = [](const Player& player) {
    return player.client.wait_for_end({}).has_value();
  };
  const Clock::time_point start = Clock::now();
  while (Clock::now() < start + length && !std::ranges::all_of(players, has_ended)) {
    // Spread over the round, as real players' commands would be.
    Clock::time_point turn = Clock::now();
    for (Player& player : players) {
      think(player, duration_cast<Elapsed>(Clock::now() - start), tally);
      turn += Clock::duration(think_every) / players.size();
      std::this_thread::sleep_until(turn);
    }
  }
}

// A stream ends well only when its client closes it, so any other end is a drop.
void leave(std::list<Player>& players, Tally& tally) {
  for (Player& player : players) player.client.leave();
  const Clock::time_point deadline = Clock::now() + time_to_leave;
  for (Player& player : players) {
    const std::optional<client::StreamEnd> end = player.client.wait_for_end(time_until(deadline));
    if (!end || end->code != grpc::StatusCode::OK) {
      ++tally.dropped;
      ++tally.failures[end ? reason_of(*end) : "the server did not answer every command"];
    }
    player.client.with_picture(
        [&](client::Picture& picture) { take_stock(player, picture, tally); });
    std::ranges::copy(player.client.take_latencies(), std::back_inserter(tally.latencies));
  }
  std::ranges::sort(tally.latencies);
}

}  // namespace

Tally run_swarm(const SwarmPlan& plan) {
  Tally tally;
  std::list<Player> players = join(plan, tally);
  play(players, plan.length, tally);
  leave(players, tally);
  return tally;
}

}  // namespace yonder::bots
