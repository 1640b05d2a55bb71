#include "sim/verbs/chatting.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/core/text.h"

namespace yonder::verbs {
namespace {

// By Channel.
constexpr std::array<std::string_view, 4> usage_names{"chat:say", "chat:whisper", "chat:party",
                                                      "chat:sector"};

bool is_fit_to_say(const ChatRules& rules, std::string_view text) {
  return text.size() <= command::max_chat_bytes && is_plain_text(text) && !is_blank(text) &&
         characters_in(text) <= static_cast<std::size_t>(rules.max_characters);
}

std::vector<RecordId> hearers_of(const SectorState& state, const Body& speaker,
                                 const command::Chat& order) {
  const World& world = state.now.world;
  std::vector<RecordId> hearers{speaker.id};
  const auto add_if_playing = [&](const Body& body) {
    const auto* player = state.records.find<PlayerRecord>(body.id);
    if (player && player->online && body.id != speaker.id) hearers.push_back(body.id);
  };
  switch (order.channel) {
    case Channel::say:
      state.neighbours.for_each_within(world.atlas, state.bodies, speaker.location,
                                       world.players.chat.say_range_m, add_if_playing);
      break;
    case Channel::whisper: hearers.push_back(order.to); break;
    case Channel::party:
      for (const Member& member : state.records.get<PlayerRecord>(speaker.id).company.members)
        if (member.id != speaker.id) hearers.push_back(member.id);
      break;
    case Channel::sector: std::ranges::for_each(state.bodies, add_if_playing); break;
  }
  return hearers;
}

Refusal say(SectorState& state, const Body& body, const command::Chat& order) {
  const ChatRules& rules = state.now.world.players.chat;
  const auto channel = static_cast<std::size_t>(order.channel);
  if (channel >= usage_names.size() || !is_fit_to_say(rules, order.text)) return Refusal::malformed;
  const RateLimit& limit = rules.limits.at(channel);
  if (limit.burst == 0) return Refusal::not_allowed;

  const auto& player = state.records.get<PlayerRecord>(body.id);
  const bool whispered = order.channel == Channel::whisper;
  if (whispered && (order.to.type() != RecordType::player || order.to == body.id))
    return Refusal::invalid_target;
  if (order.channel == Channel::party && !player.company.party) return Refusal::no_party;
  const std::string_view name = usage_names.at(channel);
  if (!allows(limit, usage_of(player.usage, name), state.now.time)) return Refusal::too_fast;

  count_use(state.records.change<PlayerRecord>(body.id).usage, name, limit, state.now.time);
  state.frame.chat.push_back({.channel = order.channel,
                              .speaker = body.id,
                              .speaker_name = player.name,
                              .text = order.text,
                              .to = whispered ? order.to : RecordId{},
                              .hearers = hearers_of(state, body, order)});
  return Refusal::none;
}

}  // namespace

Answer chat(SectorState& state, const Body& body, const command::Chat& order) {
  const auto& player = state.records.get<PlayerRecord>(body.id);
  if (player.muted_until <= state.now.time) return {say(state, body, order)};
  const double seconds =
      state.now.world.calendar.real_seconds_in(player.muted_until - state.now.time);
  return {Refusal::muted,
          fmt::format("muted for {} s more: {}", std::ceil(seconds), player.mute_reason)};
}

}  // namespace yonder::verbs
