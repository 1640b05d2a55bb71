#include "sim/society/variants.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/core/hash.h"
#include "sim/society/conditions.h"
#include "sim/society/roles.h"
#include "sim/society/secrets.h"
#include "sim/state/record_book.h"
#include "sim/state/standing.h"

namespace yonder::society {
namespace {

using graph::Type;
using Arguments = std::span<const float>;
using Party = const Body* Occasion::*;

constexpr float no_name = -1;

const Occasion& occasion_of(const graph::Agent& agent) {
  return static_cast<const Occasion&>(agent);
}

const PlayerRecord& player_of(const Occasion& occasion) {
  return occasion.records->get<PlayerRecord>(occasion.listener->id);
}

template <Party Who>
float kind_of(const graph::Agent& agent, Arguments) {
  const Body* body = occasion_of(agent).*Who;
  return body ? static_cast<float>(body->kind.index) : no_name;
}

template <Party Who>
float faction(const graph::Agent& agent, Arguments) {
  const Occasion& occasion = occasion_of(agent);
  const Body* body = occasion.*Who;
  return body ? static_cast<float>(faction_of(occasion.now.world, *body).index) : no_name;
}

template <Party Who>
float health(const graph::Agent& agent, Arguments) {
  const Body* body = occasion_of(agent).*Who;
  return body ? body->health_fraction() : 1;
}

template <Party Who>
float in_combat(const graph::Agent& agent, Arguments) {
  const Body* body = occasion_of(agent).*Who;
  return static_cast<float>(body && body->in_combat);
}

// A secret role counts only for a listener who has uncovered it, so no variant can give it away.
float speaker_has_role(const graph::Agent& agent, Arguments arguments) {
  const Occasion& occasion = occasion_of(agent);
  const World& world = occasion.now.world;
  const RoleRef role{static_cast<std::uint32_t>(arguments[0])};
  return static_cast<float>(occasion.person && holds(*occasion.person, role) &&
                            may_know(world, player_of(occasion), occasion.person->id, role));
}

float level(const graph::Agent& agent, Arguments) {
  return static_cast<float>(player_of(occasion_of(agent)).level);
}

float is_enemy(const graph::Agent& agent, Arguments) {
  const Occasion& occasion = occasion_of(agent);
  return static_cast<float>(
      occasion.speaker &&
      standing_of(occasion.now.world, *occasion.speaker, *occasion.listener) == Standing::hostile);
}

template <Party Who>
void add_body(graph::Vocabulary& vocabulary, const std::string& who) {
  Catalog<graph::Fact>& facts = vocabulary.facts;
  facts.add({.name = who + ".kind", .type = Type::name, .read = kind_of<Who>, .names = "kind"});
  facts.add(
      {.name = who + ".faction", .type = Type::name, .read = faction<Who>, .names = "faction"});
  facts.add({.name = who + ".health", .type = Type::fraction, .read = health<Who>});
  facts.add({.name = who + ".in_combat", .type = Type::boolean, .read = in_combat<Who>});
}

graph::Vocabulary vocabulary_of_lines(const World& world) {
  graph::Vocabulary vocabulary = vocabulary_for(world, Subject::world);
  vocabulary.sets.add({"kind", world.kinds.names()});
  vocabulary.sets.add({"faction", world.factions.names()});
  vocabulary.sets.add({"role", world.roles.names()});
  add_body<&Occasion::speaker>(vocabulary, "self");
  add_body<&Occasion::listener>(vocabulary, "listener");
  vocabulary.facts.add({.name = "self.has_role",
                        .type = Type::boolean,
                        .read = speaker_has_role,
                        .parameters = {{.name = "role", .type = Type::name, .names = "role"}}});
  vocabulary.facts.add({.name = "listener.level", .read = level});
  vocabulary.facts.add({.name = "listener.is_enemy", .type = Type::boolean, .read = is_enemy});
  return vocabulary;
}

std::int32_t terms_in(const graph::Expression& condition) {
  if (condition.op != graph::Op::both) return 1;
  return terms_in(condition.operands[0]) + terms_in(condition.operands[1]);
}

}  // namespace

void set_condition(const World& world, std::string_view text, LineVariant& variant) {
  variant.when =
      std::make_shared<const Condition>(parse_condition(world, text, vocabulary_of_lines(world)));
  variant.specificity = terms_in(variant.when->expression);
}

std::uint32_t choose_variant(const LineDef& line, const Occasion& occasion,
                             std::optional<std::uint32_t> latest) {
  std::vector<std::uint32_t> best;
  std::int32_t specificity = 0;
  for (std::uint32_t index = 0; index < line.variants.size(); ++index) {
    const LineVariant& variant = line.variants[index];
    if (variant.specificity < specificity || (variant.when && !holds(*variant.when, occasion)))
      continue;
    if (variant.specificity > specificity) best.clear();
    specificity = variant.specificity;
    best.push_back(index);
  }
  if (latest && best.size() > 1) std::erase(best, *latest);
  // Not from the sector's dice, so that a new variant changes no fight. Nor from the listener, so
  // that bystanders hear the same words where they can.
  const Moment& now = occasion.now;
  const std::uint64_t speaker = occasion.speaker ? occasion.speaker->id.value : 0;
  return best[hash_of(now.seed, now.tick, speaker, line.name) % best.size()];
}

}  // namespace yonder::society
