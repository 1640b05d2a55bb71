#include "sim/far/hearing.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>

#include "sim/far/presence.h"
#include "sim/society/variants.h"

namespace yonder::far {
namespace {

std::uint32_t next_variant(const SectorState& state, Body& listener, const Utterance& utterance) {
  const LineDef& line = state.now.world.lines[utterance.line];
  if (line.variants.size() == 1) return 0;
  const Body* speaker = utterance.speaker;
  const society::Occasion occasion{
      {.now = state.now,
       .time = state.now.time,
       .person = speaker ? state.records.find<PersonRecord>(speaker->id) : nullptr,
       .flags = state.flags,
       .records = &state.records},
      speaker,
      &listener};
  std::vector<Hearing::Latest>& all = listener.attendance.hearing.latest;
  const auto latest = std::ranges::find(all, utterance.line, &Hearing::Latest::line);
  if (latest != all.end())
    return latest->variant = society::choose_variant(line, occasion, latest->variant);
  all.push_back({utterance.line, society::choose_variant(line, occasion, std::nullopt)});
  return all.back().variant;
}

// Says whether the line cut in.
bool take_channel(Hearing& hearing, Importance importance, Tick now, Tick duration_ticks) {
  const Tick ends = now + duration_ticks;
  const bool important = importance == Importance::important;
  const bool cuts_in = important && now < hearing.free_at && now >= hearing.important_until;
  hearing.free_at = cuts_in ? ends : std::max(hearing.free_at, ends);
  if (important) hearing.important_until = std::max(hearing.important_until, ends);
  return cuts_in;
}

void note_dropped(SectorState& state, const Body& listener, const Utterance& utterance) {
  const Moment& now = state.now;
  const Hearing& hearing = listener.attendance.hearing;
  const std::string& line = now.world.lines[utterance.line].name;
  const double seconds = static_cast<double>(hearing.free_at - now.tick) / ticks_per_second;
  state.events.note(
      {.what = "chatter",
       .explanation = fmt::format("'{}' is chatter, and {} was hearing '{}' for {:.1f} s more",
                                  line, name_of(state, listener.id), hearing.line, seconds),
       .line = line,
       .actor = utterance.speaker ? utterance.speaker->id : RecordId{},
       .subject = listener.id,
       .holder = hearing.speaker,
       .until = now.time + now.world.calendar.span_of(seconds)});
}

}  // namespace

bool can_hear(const SectorState& state, const Body& body) {
  return body.is_player() && state.records.get<PlayerRecord>(body.id).online;
}

HeardLine* hear(SectorState& state, Body& listener, const Utterance& utterance) {
  const LineDef& line = state.now.world.lines[utterance.line];
  Hearing& hearing = listener.attendance.hearing;
  const Importance importance =
      utterance.awaited ? std::max(line.importance, Importance::ordinary) : line.importance;
  if (importance == Importance::chatter && state.now.tick < hearing.free_at) {
    note_dropped(state, listener, utterance);
    return nullptr;
  }

  HeardLine heard{.player = listener.id,
                  .line = utterance.line,
                  .variant = next_variant(state, listener, utterance),
                  .importance = importance};
  if (utterance.speaker) {
    heard.speaker = utterance.speaker->id;
    heard.speaker_name = name_of(state, heard.speaker);
  }
  const LineVariant& variant = line.variants[heard.variant];
  // No others, since what only another variant says may be a secret.
  for (const std::string& name : variant.parameters)
    heard.parameters.emplace(name, utterance.parameters.at(name));
  heard.text = variant.wording.fill_in(Language{}, heard.parameters);
  heard.cuts_in = take_channel(hearing, importance, state.now.tick, variant.duration_ticks);
  if (hearing.free_at == state.now.tick + variant.duration_ticks) {
    hearing.speaker = heard.speaker;
    hearing.line = line.name;
  }
  return &state.frame.lines.emplace_back(std::move(heard));
}

}  // namespace yonder::far
