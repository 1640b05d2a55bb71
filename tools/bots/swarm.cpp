#include "tools/bots/swarm.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <thread>

#include "tools/bots/bot.h"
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
  Player(const SwarmPlan& plan, std::int64_t number)
      : client(plan.address, fmt::format("bot-{}-{}", plan.seed, number)),
        bot(hash_of(plan.seed, number)) {}

  client::GameClient client;
  Bot bot;
  std::uint64_t awaited = 0;  // the sequence of the bot's last command
  v1::RefusalReason refusal = v1::REFUSAL_REASON_UNSPECIFIED;
};

std::chrono::milliseconds time_until(Clock::time_point deadline) {
  return std::max(duration_cast<std::chrono::milliseconds>(deadline - Clock::now()), 0ms);
}

std::string name_of(v1::RefusalReason reason) {
  if (!v1::RefusalReason_IsValid(reason)) return std::to_string(reason);
  const std::string_view prefix = "REFUSAL_REASON_";
  return absl::AsciiStrToLower(v1::RefusalReason_Name(reason).substr(prefix.size()));
}

// Counts and clears all that has piled up in the picture.
void digest(client::Picture& picture, Tally& tally) {
  for (const v1::Receipt& receipt : picture.receipts) {
    tally.kills += receipt.has_killed() ? 1 : 0;
    tally.deaths += receipt.has_died() ? 1 : 0;
    tally.handoffs += receipt.has_crossed() ? 1 : 0;
  }
  for (const v1::Refusal& refusal : picture.refusals) ++tally.refusals[name_of(refusal.reason())];
  tally.updates += std::exchange(picture.updates, 0);
  picture.receipts.clear();
  picture.refusals.clear();
  picture.strikes.clear();
  picture.lines.clear();
}

void think(Player& player, Elapsed now, Tally& tally) {
  std::int64_t last_receipt = 0;
  std::optional<v1::Command> command;
  player.client.with_picture([&](client::Picture& picture) {
    if (!picture.receipts.empty()) last_receipt = picture.receipts.back().number();
    if (const v1::Refusal* refusal = picture.refusal(player.awaited))
      player.refusal = refusal->reason();
    if (picture.last_sequence >= player.awaited)
      command = player.bot.decide(picture, now, std::exchange(player.refusal, {}));
    digest(picture, tally);
  });
  if (last_receipt != 0) player.client.send(client::acknowledge(last_receipt));
  if (command) player.awaited = player.client.send(std::move(*command));
}

// Returns those who got into the world.
std::list<Player> join(const SwarmPlan& plan, Tally& tally) {
  std::list<Player> players;
  for (std::int64_t number = 1; number <= plan.count; ++number) players.emplace_back(plan, number);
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
    player.client.with_picture([&](client::Picture& picture) { digest(picture, tally); });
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

double latency_ms(const Tally& tally, double share) {
  if (tally.latencies.empty()) return 0;
  const double rank = std::ceil(share * static_cast<double>(tally.latencies.size()));
  const auto latency = tally.latencies[static_cast<std::size_t>(std::max(rank, 1.0)) - 1];
  return std::chrono::duration<double, std::milli>(latency).count();
}

}  // namespace yonder::bots
