#include "sim/state/records.h"

#include "sim/core/hash.h"
#include "sim/state/world.h"

namespace yonder {

RecordId player_id(std::string_view name) {
  return RecordId::from_hash(RecordType::player, hash_of(name));
}

PlayerRecord new_player(const World& world, std::string_view name) {
  return {.id = player_id(name),
          .name = std::string(name),
          .kind = world.players.kind,
          .location = world.players.start,
          .health = {.points = world.kinds[world.players.kind].health}};
}

}  // namespace yonder
