// What the readers of a scene's parts share.
#pragma once

#include <optional>

#include "formats/value.h"
#include "sim/scene/scene.h"

namespace yonder::formats {

struct SceneReading {
  const World& world;
  const graph::Vocabulary& vocabulary;
  scene::Scene& scene;

  template <class Definition>
  static Ref<Definition> find(Value name, const Catalog<Definition>& catalog,
                              std::string_view sort) {
    const std::optional<std::size_t> at = name.one_of(sort, catalog.names());
    return at ? Ref<Definition>{static_cast<std::uint32_t>(*at)} : Ref<Definition>{};
  }

  scene::ActorRef actor(Value name) const { return find(name, scene.actors, "actor"); }
  scene::ActorRef player(Value name) const;
  // A place's name, or {map, x, z} in metres.
  std::optional<Location> location(Value written) const;
  // Those, or an actor's name.
  std::optional<scene::Mark> mark(Value written) const;
};

scene::Actor read_actor(const SceneReading& reading, Value written);
scene::Check read_check(const SceneReading& reading, Value written);
scene::Step read_step(const SceneReading& reading, Value written);

}  // namespace yonder::formats
