#include "sim/tactics/selecting.h"

#include <algorithm>

#include "sim/state/standing.h"

namespace yonder::tactics {
namespace {

bool is_among(const SelectorDef& selector, const Body& body, const Percept& percept) {
  if (selector.among_allies) return percept.ally;
  const Threat* threat = threat_from(body, percept.who);
  return threat ? threat->claim != Claim::unseen : percept.enemy;
}

}  // namespace

std::vector<BodyHandle> select(const Mind& mind, const SelectorDef& selector, Random& random,
                               Ranking* noted) {
  Percept itself = percept_of(mind.now.tick, mind.self);
  itself.in_sight = itself.ally = true;
  std::vector<Prospect> prospects;
  if (selector.among_allies) prospects.push_back({&itself, itself.position});
  for (const Percept& percept : mind.self.memory) {
    if (!is_among(selector, mind.self, percept)) continue;
    const bool counts =
        std::ranges::count(selector.senses, percept.in_sight ? Sense::sight : percept.sense) > 0;
    prospects.push_back(
        {&percept, percept.position, counts ? Verdict::outscored : Verdict::wrong_sense});
  }

  Judge judging{mind};
  std::vector<BodyHandle> chosen;
  for (const std::size_t at : judge(judging, selector.judging, prospects, random))
    chosen.push_back(prospects[at].other->who);
  if (noted) {
    *noted = {.tick = mind.now.tick,
              .selector = mind.now.world.tactics.selectors.find(selector.name),
              .entries = explain(judging, selector.judging, prospects)};
  }
  return chosen;
}

}  // namespace yonder::tactics
