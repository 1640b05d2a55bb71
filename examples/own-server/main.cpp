// A Yonder whose graphs can march round a square, and ask how far east of home they are.
#include <yonder/server.h>

namespace {

using namespace yonder::api;

Status march(const Turn& turn) {
  std::uint32_t& corner = turn.scratch;
  if (!turn.starting) {
    const Status journey = turn.npc.journey();
    if (journey != Status::success || corner == 4) return journey;
  }
  ++corner;
  const float side_m = turn.arguments[0];
  Point goal = turn.npc.home();
  if (corner == 1 || corner == 2) goal.x += side_m;
  if (corner == 2 || corner == 3) goal.z += side_m;
  turn.npc.walk_to(goal);
  return Status::running;
}

float east_of_home(const Senses& npc, std::span<const float> /*arguments*/) {
  return npc.position().x - npc.home().x;
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv,
             {.facts = {{.name = "self.east_of_home", .read = east_of_home}},
              .leaves = {{.name = "march", .parameters = {{"side", 4}}, .tick = march}}});
}
