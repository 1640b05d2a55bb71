#include <algorithm>
#include <map>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t odds_of_silence = 5;
// Roles set their own, which no client is told. This is within the usual one.
constexpr float person_talk_m = 4;

float talk_range_of(const client::Picture& picture, const v1::Entity& entity) {
  const auto& kinds = picture.welcome.definitions().kinds();
  const auto kind = std::ranges::find(kinds, entity.condition().kind_id(), &v1::Kind::id);
  if (kind != kinds.end() && kind->talk_m() > 0) return kind->talk_m() * range_used;
  return entity.type() == v1::ENTITY_TYPE_PERSON ? person_talk_m : 0;
}

class Conversing : public Habit {
 public:
  Decision act(const Turn& turn) override {
    if (Decision command = answer(turn)) return command;
    std::vector<std::uint64_t> in_reach;
    for (const auto& [handle, entity] : turn.picture.entities) {
      if (entity.type() != v1::ENTITY_TYPE_PLAYER &&
          entity.condition().state() != v1::BODY_STATE_DEAD &&
          turn.distance_to(entity) < talk_range_of(turn.picture, entity))
        in_reach.push_back(entity.id());
    }
    if (in_reach.empty() || !whims_.due(turn)) return std::nullopt;
    return client::talk(turn.any_of(in_reach));
  }

 private:
  Decision answer(const Turn& turn) {
    const auto& open = turn.picture.questions;
    std::erase_if(reply_at_, [&](const auto& entry) { return !open.contains(entry.first); });
    for (const auto& [number, question] : open) {
      const auto [entry, is_new] = reply_at_.try_emplace(number, Elapsed::max());
      if (is_new && !turn.one_in(odds_of_silence))
        entry->second = turn.now + turn.any_time(500ms, 3s);
      if (turn.now < entry->second) continue;
      entry->second = Elapsed::max();
      return client::reply(number, turn.any_of(question.answers()).id());
    }
    return std::nullopt;
  }

  std::map<std::int64_t, Elapsed> reply_at_;  // by question
  Pace whims_{4s, 16s};
};

}  // namespace

std::unique_ptr<Habit> conversing() {
  return std::make_unique<Conversing>();
}

}  // namespace yonder::bots
