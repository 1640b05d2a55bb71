#include "tools/motion/proving_ground.h"

#include "sim/movement/movement.h"

namespace yonder::motion {

ProvingGround::ProvingGround(const World& world, KindRef kind, Location start,
                             const Terrain* everywhere)
    : now_{.world = world, .time = world.calendar.start}, spaces_(world.atlas, everywhere) {
  // As a player's, which no leash holds.
  Body body{.id = RecordId::from_hash(RecordType::player, 1), .kind = kind, .location = start};
  body.vitals.stats = stats_of(world, kind, world.kinds[kind].prowess.level);
  bodies_.add(std::move(body));
}

void ProvingGround::order(const Intent& intent) {
  if (const auto* go = std::get_if<intent::GoTo>(&intent))
    movement::start(now_, spaces_, body(), *go);
  else if (const auto* steer = std::get_if<intent::Steer>(&intent))
    movement::start(now_, spaces_, body(), *steer);
  else
    body().enter(BodyState::idle);
}

Vec3 ProvingGround::tick() {
  const Calendar& calendar = now_.world.calendar;
  now_.time = calendar.start + calendar.span_of_ticks(++now_.tick);
  const Vec3 before = body().location.position;
  Events events;
  movement::advance(now_.world, spaces_, bodies_, events);
  return body().location.position - before;
}

}  // namespace yonder::motion
