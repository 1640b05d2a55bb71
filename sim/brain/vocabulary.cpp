#include "sim/brain/vocabulary.h"

#include "sim/verbs/engaging.h"
#include "sim/verbs/fighting.h"
#include "sim/verbs/moving.h"
#include "sim/verbs/patrolling.h"

namespace yonder::brain {

graph::Vocabulary make_vocabulary() {
  graph::Vocabulary vocabulary;
  // In the order of MindEvent.
  for (const char* event : {"damaged", "rallied"}) vocabulary.events.add({event});
  verbs::add_fighting(vocabulary);
  verbs::add_engaging(vocabulary);
  verbs::add_moving(vocabulary);
  verbs::add_patrolling(vocabulary);
  return vocabulary;
}

}  // namespace yonder::brain
