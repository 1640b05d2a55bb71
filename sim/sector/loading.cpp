#include "sim/sector/loading.h"

#include <utility>

#include "sim/far/barriers.h"
#include "sim/far/foresight.h"
#include "sim/far/meetings.h"
#include "sim/far/posts.h"
#include "sim/far/presence.h"
#include "sim/far/spawn_groups.h"
#include "sim/far/spawns.h"
#include "sim/society/flags.h"

namespace yonder {

void load(SectorState& state, std::vector<Record> records,
          const std::function<void(std::span<const RecordId>)>& before_people) {
  const Moment& start = state.now;
  state.random = {hash_of(start.seed, start.sector.index, start.time.ms)};
  state.flags = society::flag_values(start.world, nullptr);
  far::prepare_for_strife(state);
  far::put_in_order_of_turns(start, records);
  std::vector<RecordId> people;
  for (Record& record : records) {
    const RecordId id = id_of(record);
    if (far::revise(start.world, record))
      state.records.add(std::move(record));
    else
      state.records.restore(std::move(record));
    if (id.type() == RecordType::monster) far::bring_back_stray(state, id);
    if (id.type() == RecordType::person)
      people.push_back(id);
    else
      far::settle_in(state, id, start.time);
  }
  // Last, since their schedules read the flags and the news.
  state.itineraries.flags = state.flags;
  far::work_barriers(state);
  if (before_people) before_people(people);
  for (const RecordId id : people) far::settle_in(state, id, start.time);
  far::fill_spawn_groups(state);
}

}  // namespace yonder
