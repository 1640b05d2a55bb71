#include "sim/verbs/director/director.h"

#include <limits>

#include "sim/verbs/director/bulletins.h"
#include "sim/verbs/director/companions.h"
#include "sim/verbs/director/pacing.h"
#include "sim/verbs/director/rescues.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

float heard(const graph::Agent& agent, std::span<const float> arguments) {
  const auto& mind = static_cast<const Mind&>(agent);
  return static_cast<float>(has_heard(mind.now, mind.vicinity.teamwork().director, mind.self,
                                      named<BulletinRef>(arguments[0])));
}

}  // namespace

void add_director_facts(graph::Vocabulary& vocabulary) {
  using graph::Type;
  const auto add = [&](const char* name, Type type, auto read, const char* names = "") {
    vocabulary.facts.add(
        {.name = name, .type = type, .read = fact<decltype(read){}>, .names = names});
  };
  vocabulary.sets.add({"phase", pressure_names()});
  add(
      "director.phase", Type::name,
      [](const Mind& mind) {
        return static_cast<int>(mind.vicinity.teamwork().director.pacing.phase);
      },
      "phase");
  add("self.is_companion", Type::boolean,
      [](const Mind& mind) { return mind.companion() != nullptr; });
  add("self.holding", Type::boolean,
      [](const Mind& mind) { return mind.companion() && mind.companion()->holds; });
  add("self.rescuing", Type::boolean,
      [](const Mind& mind) { return mind.companion() && mind.companion()->rescue_began != 0; });
  add("ward.health", Type::fraction,
      [](const Mind& mind) { return mind.companion() ? mind.companion()->ward_health : 1; });
  add("ward.distance", Type::number, [](const Mind& mind) {
    const Companion* companion = mind.companion();
    return companion && companion->ward ? mind.distance_to(companion->ward_at)
                                        : std::numeric_limits<float>::max();
  });
  vocabulary.facts.add(
      {"heard", Type::boolean, heard, {{.name = "news", .type = Type::name, .names = "news"}}});
}

void direct(SectorState& state) {
  pace(state);
  look_after_companions(state);
  look_after_rescues(state);
  gather_news(state);
}

}  // namespace yonder::verbs
