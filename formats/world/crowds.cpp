#include "formats/world/crowds.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_right_of_way = 100;

}  // namespace

Manners read_manners(Loading& loading, Fields& fields) {
  CrowdRules& rules = loading.world.crowds;
  const Value avoidance = fields.optional("avoidance");
  const Value right_of_way = fields.optional("right_of_way");
  const Manners manners{avoidance.boolean().value_or(rules.avoid_by_default),
                        right_of_way.integer_or(0, max_right_of_way, 0)};
  if (right_of_way && !manners.avoids)
    right_of_way.warning(
        "'right_of_way' does nothing for a kind that avoids nobody; give it 'avoidance: true'");
  rules.any_kind_avoids |= manners.avoids;
  return manners;
}

}  // namespace yonder::formats
