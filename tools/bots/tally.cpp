#include "tools/bots/tally.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>

namespace yonder::bots {
namespace {

// In lower case, without the prefix that all of the enum's values have.
template <class Enum>
std::string name_of(Enum value) {
  const auto& names = *google::protobuf::GetEnumDescriptor<Enum>();
  const auto* known = names.FindValueByNumber(value);
  if (!known) return std::to_string(value);
  const std::size_t prefix = names.FindValueByNumber(0)->name().rfind('_') + 1;
  return absl::AsciiStrToLower(known->name().substr(prefix));
}

}  // namespace

std::string deed_of(const v1::Command& command, const client::Picture& picture) {
  if (command.has_chat()) return "chat_" + name_of(command.chat().channel());
  if (const v1::Entity* source = picture.entity(command.take().container_id()))
    return "take_from_" + name_of(source->container_sort());
  return v1::Command::descriptor()->FindFieldByNumber(command.action_case())->name();
}

void digest(const client::Picture& picture, Tally& tally) {
  for (const v1::Receipt& receipt : picture.receipts) {
    tally.kills += receipt.has_killed() ? 1 : 0;
    tally.deaths += receipt.has_died() ? 1 : 0;
    tally.handoffs += receipt.has_crossed() ? 1 : 0;
    tally.experience += receipt.experience_changed().change();
    if (receipt.has_items_moved()) ++tally.items_moved[receipt.items_moved().reason()];
  }
  for (const v1::ChatLine& line : picture.chat)
    if (line.speaker_id() != picture.welcome.character_id()) ++tally.heard[name_of(line.channel())];
  if (!picture.lines.empty()) tally.heard["voice"] += std::ssize(picture.lines);
  if (!picture.announcements.empty())
    tally.heard["announcement"] += std::ssize(picture.announcements);
  for (const v1::Refusal& refusal : picture.refusals) ++tally.refusals[name_of(refusal.reason())];
  tally.lowest_tempo_percent = std::min(tally.lowest_tempo_percent, picture.tempo_percent);
  tally.flow.updates += picture.updates;
  tally.flow.bytes += picture.bytes;
  tally.flow.entities += picture.updates * std::ssize(picture.entities);
}

double percentile_ms(const client::Durations& shortest_first, double share) {
  if (shortest_first.empty()) return 0;
  const double rank = std::ceil(share * static_cast<double>(shortest_first.size()));
  const auto duration = shortest_first[static_cast<std::size_t>(std::max(rank, 1.0)) - 1];
  return std::chrono::duration<double, std::milli>(duration).count();
}

}  // namespace yonder::bots
