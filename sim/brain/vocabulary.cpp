#include "sim/brain/vocabulary.h"

#include "sim/society/news.h"
#include "sim/state/mind.h"
#include "sim/verbs/director/director.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/fighting.h"
#include "sim/verbs/moving.h"
#include "sim/verbs/noticing.h"
#include "sim/verbs/patrolling.h"
#include "sim/verbs/positioning.h"
#include "sim/verbs/squad_verbs.h"

namespace yonder::brain {
namespace {

society::Hearsay hearsay_of(const graph::Agent& agent) {
  const auto& mind = static_cast<const Mind&>(agent);
  return {mind.now.world, mind.news, mind.now.time};
}

auto& extension() {
  static void (*extend)(graph::Vocabulary&) = nullptr;
  return extend;
}

}  // namespace

void extend_vocabulary(void (*extend)(graph::Vocabulary&)) {
  extension() = extend;
}

graph::Vocabulary make_vocabulary() {
  graph::Vocabulary vocabulary;
  // In the order of MindEvent.
  for (const char* event : {"damaged", "rallied", "alerted", "news"})
    vocabulary.events.add({event});
  verbs::add_fighting(vocabulary);
  verbs::add_engaging(vocabulary);
  verbs::add_moving(vocabulary);
  verbs::add_patrolling(vocabulary);
  verbs::add_noticing(vocabulary);
  verbs::add_positioning(vocabulary);
  verbs::add_squad_verbs(vocabulary);
  verbs::add_director_facts(vocabulary);
  society::add_news_facts<hearsay_of>(vocabulary);
  if (extension()) extension()(vocabulary);
  return vocabulary;
}

}  // namespace yonder::brain
