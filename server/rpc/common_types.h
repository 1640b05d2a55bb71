// The types that the game's and the admin services have in common, as the public protocol spells
// them.
#pragma once

#include "sim/core/geometry.h"
#include "sim/core/ids.h"
#include "sim/state/belongings.h"
#include "sim/state/frame.h"
#include "yonder/v1/entity.pb.h"
#include "yonder/v1/geometry.pb.h"

namespace yonder::wire {

inline void fill(v1::Vec3& out, Vec3 point) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

inline void fill(v1::Box& out, const Box& box) {
  fill(*out.mutable_min(), box.min);
  fill(*out.mutable_max(), box.max);
}

inline v1::EntityType type_of(RecordId id) {
  switch (id.type()) {
    case RecordType::player: return v1::ENTITY_TYPE_PLAYER;
    case RecordType::person: return v1::ENTITY_TYPE_PERSON;
    case RecordType::monster: return v1::ENTITY_TYPE_MONSTER;
    case RecordType::minion: return v1::ENTITY_TYPE_MINION;
    case RecordType::container: return v1::ENTITY_TYPE_CONTAINER;
    default: return v1::ENTITY_TYPE_UNSPECIFIED;
  }
}

inline v1::BodyState to_wire(BodyState state) {
  switch (state) {
    case BodyState::idle: return v1::BODY_STATE_IDLE;
    case BodyState::moving: return v1::BODY_STATE_MOVING;
    case BodyState::casting: return v1::BODY_STATE_CASTING;
    case BodyState::evading: return v1::BODY_STATE_EVADING;
    case BodyState::dead: return v1::BODY_STATE_DEAD;
    case BodyState::staggered: return v1::BODY_STATE_STAGGERED;
    case BodyState::down: return v1::BODY_STATE_DOWN;
  }
  return v1::BODY_STATE_UNSPECIFIED;
}

inline v1::ContainerSort to_wire(ContainerSort sort) {
  switch (sort) {
    case ContainerSort::chest: return v1::CONTAINER_SORT_CHEST;
    case ContainerSort::shop: return v1::CONTAINER_SORT_SHOP;
    case ContainerSort::corpse: return v1::CONTAINER_SORT_CORPSE;
    case ContainerSort::pile: return v1::CONTAINER_SORT_PILE;
  }
  return v1::CONTAINER_SORT_UNSPECIFIED;
}

}  // namespace yonder::wire
