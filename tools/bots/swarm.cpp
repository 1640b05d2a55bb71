#include "tools/bots/swarm.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <thread>

#include "tools/bots/player.h"
#include "tools/client/account_client.h"

namespace yonder::bots {
namespace {

std::string reason_of(const client::StreamEnd& end) {
  if (end.code == grpc::StatusCode::UNIMPLEMENTED)
    return "there is no game service at that address";
  if (end.code == grpc::StatusCode::UNAUTHENTICATED)
    return "the server wants a token signed with one of its player keys, whose folder is given by "
           "--keys (it says: " +
           end.explanation + ")";
  return end.explanation.empty() ? "gRPC status " + std::to_string(end.code) : end.explanation;
}

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto think_every = 100ms;
constexpr auto shortest_sleep = 2ms;  // a sleep costs more than a turn
constexpr auto time_to_join = 60s;
constexpr auto time_to_leave = 30s;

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

// Throws the last gateway's failure when none answers.
std::uint64_t character_of(const client::Route& route, const std::string& name, Random random,
                           Tally& tally) {
  for (std::size_t tries = 1;; ++tries) {
    const std::string& address = route.gateways[(route.first + tries - 1) % route.gateways.size()];
    try {
      const client::AccountClient account(route.channel_to(address), route.token());
      return character_of(account, name, random, tally);
    } catch (const client::CallFailed& failure) {
      const bool away = failure.code == grpc::StatusCode::UNAVAILABLE ||
                        failure.code == grpc::StatusCode::DEADLINE_EXCEEDED;
      if (!away || tries == route.gateways.size()) throw;
    }
  }
}

// Each bot has an account of its own, named like its character.
std::list<Player> connect(const SwarmPlan& plan, Tally& tally) {
  std::list<Player> players;
  std::vector<std::shared_ptr<client::SharedChannels>> shares(plan.connections);
  std::ranges::generate(shares, [] { return std::make_shared<client::SharedChannels>(); });
  Clock::time_point listened_at = Clock::now();
  for (std::int64_t number = 1; number <= plan.count && !plan.stopped(); ++number) {
    const std::string name = fmt::format("bot-{}-{}", plan.seed, number);
    const std::uint64_t seed = hash_of(plan.seed, number);
    const client::Route route{
        .gateways = plan.gateways,
        .first = static_cast<std::size_t>(number - 1),
        .token = [&plan, name] { return plan.token_for(name); },
        .tls = plan.tls,
        .shared = shares.empty() ? nullptr : shares[(number - 1) * plan.connections / plan.count]};
    try {
      players.emplace_back(plan, tally, route, character_of(route, name, {~seed}, tally), seed);
    } catch (const client::CallFailed& failure) {
      // A server that does not answer would make each of the rest wait as long.
      const bool hopeless = failure.code == grpc::StatusCode::DEADLINE_EXCEEDED;
      tally.failures[reason_of({failure.code, failure.what()})] +=
          hopeless ? plan.count - number + 1 : 1;
      if (hopeless) break;
    }
    if (Clock::now() < listened_at + think_every) continue;
    for (Player& player : players) player.listen();
    listened_at = Clock::now();
  }
  return players;
}

void listen_until(std::list<Player>& players, Clock::duration patience, const auto& is_done) {
  const Clock::time_point deadline = Clock::now() + patience;
  while (!std::ranges::all_of(players, is_done) && Clock::now() < deadline) {
    std::this_thread::sleep_for(think_every / 5);
    for (Player& player : players) player.listen();
  }
}

bool has_ended(const Player& player) {
  return player.end().has_value();
}

// Returns those who got into the world, or into a queue.
std::list<Player> join(const SwarmPlan& plan, Tally& tally) {
  std::list<Player> players = connect(plan, tally);
  listen_until(players, time_to_join, [&](const Player& player) {
    return player.got_in() || has_ended(player) || plan.stopped();
  });
  players.remove_if([&](const Player& player) {
    if (player.got_in()) return false;
    const std::optional<client::StreamEnd>& end = player.end();
    ++tally.failures[end ? reason_of(*end) : "the character did not enter the world in time"];
    return true;
  });
  tally.connected = std::ssize(players);
  return players;
}

void play(std::list<Player>& players, const SwarmPlan& plan, Tally& tally) {
  const Clock::time_point start = Clock::now();
  const Flow before = tally.flow;
  Clock::time_point turn = start;
  while (Clock::now() < start + plan.length && !plan.stopped() &&
         !std::ranges::all_of(players, has_ended)) {
    // Spread over the round, as real players' commands would be. A late round is not made up.
    if (Clock::now() > turn + think_every) turn = Clock::now();
    for (Player& player : players) {
      player.play(duration_cast<Elapsed>(Clock::now() - start));
      turn += Clock::duration(think_every) / players.size();
      if (turn >= Clock::now() + shortest_sleep) std::this_thread::sleep_until(turn);
    }
  }
  tally.played = duration_cast<Elapsed>(Clock::now() - start);
  tally.flow_in_play = tally.flow.since(before);
}

// A stream ends well only when its client closes it, so any other last end is a drop.
void leave(std::list<Player>& players, Tally& tally) {
  for (Player& player : players) player.leave();
  listen_until(players, time_to_leave, has_ended);
  for (Player& player : players) {
    const std::optional<client::StreamEnd>& end = player.end();
    if (!end || end->code != grpc::StatusCode::OK) {
      ++tally.dropped;
      ++tally.failures[end ? reason_of(*end) : "no gateway saw the bot out in time"];
    }
    player.report();
  }
  std::ranges::sort(tally.timings.answers);
  std::ranges::sort(tally.timings.gates);
}

}  // namespace

Tally run_swarm(const SwarmPlan& plan) {
  Tally tally;
  std::list<Player> players = join(plan, tally);
  plan.on_start();
  play(players, plan, tally);
  plan.on_finish();
  leave(players, tally);
  return tally;
}

}  // namespace yonder::bots
