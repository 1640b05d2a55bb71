#include "sim/brain/vocabulary.h"

#include "sim/verbs/fighting.h"
#include "sim/verbs/moving.h"

namespace yonder::brain {

graph::Vocabulary make_vocabulary() {
  graph::Vocabulary vocabulary;
  // In the order of MindEvent.
  for (const char* event : {"damaged", "rallied"}) vocabulary.events.add({event});
  verbs::add_fighting(vocabulary);
  verbs::add_moving(vocabulary);
  return vocabulary;
}

}  // namespace yonder::brain
