#include "formats/scenes/load_scenes.h"

#include <algorithm>

#include "formats/scenes/reading.h"
#include "formats/world/schedules.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t max_runs = 1000;
constexpr std::size_t max_actors = 1000;
constexpr double max_coordinate_m = 1e6;
constexpr double max_stat = 1e7;

void read_setting(const World& world, Fields& fields, scene::Scene& scene) {
  fields.optional("about").text();
  const std::int64_t seed = fields.optional("seed").integer(0, 1LL << 53).value_or(1);
  const std::int64_t runs = fields.optional("runs").integer(1, max_runs).value_or(1);
  for (std::int64_t run = 0; run < runs; ++run) scene.seeds.push_back(seed + run);
  scene.scatter_m = fields.optional("scatter").number(0, max_coordinate_m).value_or(0);
  const Value must_pass = fields.optional("must_pass");
  scene.must_pass = must_pass.fraction().value_or(1);
  if (scene.must_pass == 0) must_pass.refuse("above 0%");
  const std::optional<GameSpan> time = fields.optional("time").time_of_day();
  scene.start = (time ? GameTime{} + *time : world.calendar.start) +
                read_day(world.dates, fields.optional("day")) * game_day;
  const std::vector<std::string> extras{"people", "monsters", "pools"};
  for (const Value extra : fields.optional("with").items()) {
    const std::optional<std::size_t> which = extra.one_of("part of the world", extras);
    scene.with_people |= which == 0;
    scene.with_monsters |= which == 1;
    scene.with_pools |= which == 0 || which == 2;
  }
}

void read_flags(const graph::Commons& commons, Value written, scene::Scene& scene) {
  for (const Value entry : written.entries()) {
    const std::string& name = entry.node().key;
    const Ref<graph::Variable> flag = commons.flags.find(name);
    const std::optional<std::string> text = entry.text();
    if (!flag)
      entry.error(unknown_name("flag", name, commons.flags.names()));
    else if (text && !commons.parse(commons.flags[flag], *text))
      entry.refuse("a value of the flag's type");
    else
      scene.flags.push_back({name, text.value_or(""), {}, "the scene"});
  }
  std::ranges::sort(scene.flags, {}, &Flag::name);
}

void read_stats(const World& world, Value written, scene::Scene& scene) {
  for (const Value of_kind : written.entries()) {
    const KindRef kind = world.kinds.find(of_kind.node().key);
    if (!kind) of_kind.error(unknown_name("kind", of_kind.node().key, world.kinds.names()));
    for (const Value entry : of_kind.entries()) {
      const StatRef ref = world.stats.find(entry.node().key);
      if (!ref) entry.error(unknown_name("stat", entry.node().key, world.stats.names()));
      const std::optional<float> value = entry.number(ref == stat::health ? 1 : 0, max_stat);
      if (kind && ref && value) scene.stats.push_back({kind, ref, *value});
    }
  }
}

void read_caps(const World& world, Value written, scene::Scene& scene) {
  for (const Value entry : written.entries()) {
    if (scene.caps.empty()) scene.caps = world.players.caps;
    const auto cap = entry.integer_or(1, max_actors, 1);
    if (const SectorRef sector = world.atlas.sectors.find(entry.node().key))
      scene.caps.at(sector.index) = cap;
    else
      entry.error(unknown_name("sector", entry.node().key, world.atlas.sectors.names()));
  }
}

bool takes_time(const scene::Step& step) {
  return std::holds_alternative<scene::step::Wait>(step.action) ||
         std::holds_alternative<scene::step::Skip>(step.action) ||
         std::holds_alternative<scene::step::Enter>(step.action);
}

bool checks_something(const scene::Step& step) {
  const auto* order = std::get_if<scene::step::Order>(&step.action);
  return std::holds_alternative<scene::step::Expect>(step.action) ||
         std::holds_alternative<scene::step::Forbid>(step.action) ||
         (order && order->refusal != Refusal::none);
}

void read_scene(const SceneReading& reading, Value written) {
  scene::Scene& scene = reading.scene;
  Fields fields(written);
  read_setting(reading.world, fields, scene);
  read_flags(reading.world.commons(), fields.optional("flags"), scene);
  read_stats(reading.world, fields.optional("stats"), scene);
  read_caps(reading.world, fields.optional("caps"), scene);
  scene.thrifty = fields.optional("thrifty").boolean().value_or(false);
  for (const Value actor : fields.optional("actors").entries()) {
    if (scene.actors.size() == max_actors) {
      actor.error("a scene may have " + std::to_string(max_actors) + " actors at most");
      return;
    }
    scene.actors.add(read_actor(reading, actor));
  }
  for (const Value check : fields.optional("never").items())
    scene.never.push_back(read_check(reading, check));
  const Value steps = fields.required("steps");
  for (const Value step : steps.items()) scene.steps.push_back(read_step(reading, step));
  if (written.diagnostics().error_count() > 0 || std::ranges::any_of(scene.steps, checks_something))
    return;
  if (scene.never.empty())
    steps.error("this scene expects and forbids nothing, so it could not fail");
  else if (std::ranges::none_of(scene.steps, takes_time))
    steps.error("no step lets time pass for 'never' to watch, so it could not fail; add a 'wait'");
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code no_folder;
  for (const auto& entry : fs::recursive_directory_iterator(folder, no_folder)) {
    const fs::path ending = entry.path().extension();
    if ((ending == ".yaml" || ending == ".yml") &&
        !entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

scene::ActorRef SceneReading::player(Value name) const {
  const scene::ActorRef ref = actor(name);
  if (ref && scene.actors[ref].part != scene::Actor::Part::player)
    name.error(quote(name.node().text) + " is not a player, and so takes no commands");
  return ref;
}

std::optional<Location> SceneReading::location(Value written) const {
  const Atlas& atlas = world.atlas;
  if (!written.is(Shape::mapping)) {
    const PlaceRef place = find(written, atlas.places, "place");
    if (!place) return std::nullopt;
    return Location{atlas.places[place].map, atlas.places[place].spots.front()};
  }
  Fields fields(written);
  const MapRef map = find(fields.required("map"), atlas.maps, "map");
  const auto x = fields.required("x").number(-max_coordinate_m, max_coordinate_m);
  const auto z = fields.required("z").number(-max_coordinate_m, max_coordinate_m);
  const Value height = fields.optional("y");
  const float y = height.number(-max_coordinate_m, max_coordinate_m).value_or(0);
  if (!map || !x || !z) return std::nullopt;
  if (y != 0 && !atlas.maps[map].open_space && !atlas.maps[map].has_floors)
    height.refuse("0 on a map that is not open space or a level");
  return Location{map, {*x, y, *z}};
}

std::optional<scene::Mark> SceneReading::mark(Value written) const {
  if (written.is(Shape::scalar)) {
    const std::string& name = written.node().text;
    if (const scene::ActorRef ref = scene.actors.find(name)) return ref;
    if (!world.atlas.places.find(name)) {
      std::vector<std::string> known = scene.actors.names();
      for (const PlaceDef& place : world.atlas.places) known.push_back(place.name);
      written.error(unknown_name("actor or place", name, known));
      return std::nullopt;
    }
  }
  return location(written);
}

std::vector<LoadedScene> load_scenes(const fs::path& world_folder, const World& world,
                                     const graph::Vocabulary& vocabulary) {
  std::vector<LoadedScene> scenes;
  for (const fs::path& file : files_under(world_folder / "scenes")) {
    LoadedScene& loaded = scenes.emplace_back();
    loaded.scene.name = fs::path(file).replace_extension();
    loaded.scene.file = "scenes" / file;
    Diagnostics diagnostics;
    if (check_name(loaded.scene.name, {loaded.scene.file}, diagnostics)) {
      if (const auto tree = load_yaml(world_folder, loaded.scene.file, diagnostics))
        read_scene({world, vocabulary, loaded.scene}, Value(*tree, diagnostics));
    }
    loaded.errors = diagnostics.errors();
  }
  return scenes;
}

}  // namespace yonder::formats
