// What a swarm of bots got done, counted from what the server told them.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "tools/client/picture.h"
#include "tools/client/timings.h"

namespace yonder::bots {

using Counts = std::map<std::string, std::int64_t>;

struct Flow {
  std::int64_t commands = 0;  // that bots gave in their turns
  std::int64_t updates = 0;
  std::int64_t bytes = 0;     // received
  std::int64_t entities = 0;  // in view, summed over the updates

  Flow since(const Flow& before) const {
    return {commands - before.commands, updates - before.updates, bytes - before.bytes,
            entities - before.entities};
  }
};

struct Tally {
  std::int64_t created = 0;  // characters
  std::int64_t connected = 0;
  std::int64_t dropped = 0;  // of those who connected: they could not resume, or not leave
  std::int64_t resumed = 0;
  std::int64_t reloads = 0;  // new welcomes within a stream
  std::int64_t commands_resent = 0;
  std::int64_t receipts_repeated = 0;
  std::int64_t receipts_missed = 0;
  std::int64_t receipts_doubled = 0;
  std::int64_t queued = 0;  // waits for room
  std::chrono::milliseconds time_queued{};
  std::chrono::milliseconds longest_stall{};  // of one bot, in no sector or in a paused one
  std::int64_t kills = 0;
  std::int64_t deaths = 0;
  std::int64_t handoffs = 0;
  std::int64_t experience = 0;
  std::int64_t parties = 0;  // times that a bot came to share one
  std::uint32_t lowest_tempo_percent = 100;
  Flow flow;
  Flow flow_in_play;  // with the joining and the leaving left out
  std::chrono::milliseconds played{};
  Counts accepted;          // commands, by `deed_of`
  Counts items_moved;       // receipts, by reason
  Counts heard;             // others' chat, by channel
  Counts refusals;          // by reason
  Counts failures;          // why streams ended, or never began
  client::Timings timings;  // shortest first
};

// The action's name in the protocol, with the channel of a chat and the sort of container taken
// from.
std::string deed_of(const v1::Command& command, const client::Picture& picture);

// Counts all that has piled up in the picture.
void digest(const client::Picture& picture, Tally& tally);

// The time within which that share of them was over. Zero when there are none.
double percentile_ms(const client::Durations& shortest_first, double share);

}  // namespace yonder::bots
