// What a far person's day costs in a large world, against one a tenth of its size.
#pragma once

#include "tools/bench/measure.h"
#include "tools/bench/realm.h"

namespace yonder::bench {

// Each round is another game day.
Report measure_far(int rounds, const RealmPlan& ours, const RealmPlan& baseline);

}  // namespace yonder::bench
