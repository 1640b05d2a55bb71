#include "sim/combat/selecting.h"

#include "sim/combat/reasons.h"
#include "sim/tactics/selecting.h"

namespace yonder::combat {

std::vector<BodyHandle> select_all(const Mind& mind, Selector selector, Random& random) {
  const SelectorDef* own = definition_of(mind.now.world, selector);
  if (!own) {
    const BodyHandle pick = select(mind.now, mind.self, selector, random);
    return pick ? std::vector{pick} : std::vector<BodyHandle>();
  }
  if (!mind.reasons || &random != &mind.random) return tactics::select(mind, *own, random);
  tactics::Ranking ranking;
  std::vector<BodyHandle> picks = tactics::select(mind, *own, random, &ranking);
  mind.reasons->keep(std::move(ranking));
  return picks;
}

BodyHandle select(const Mind& mind, Selector selector, Random& random, Purpose purpose) {
  if (!definition_of(mind.now.world, selector))
    return select(mind.now, mind.self, selector, random, purpose);
  const std::vector<BodyHandle> picks = select_all(mind, selector, random);
  if (picks.empty()) return {};
  return picks[picks.size() > 1 ? random.below(picks.size()) : 0];
}

bool draws_lots(const World& world, Selector selector) {
  const SelectorDef* own = definition_of(world, selector);
  return own ? own->judging.pick != Pick::best
             : selector == Selector::random || selector == Selector::not_top;
}

}  // namespace yonder::combat
