#include "tests/stage/sketch.h"

#include <fmt/core.h>

#include <stdexcept>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"

namespace yonder::test {

Sketch::Sketch() {
  files["world.yaml"] = R"(
format: 1
name: sketch
calendar: {day: 24min, start: "08:00"}
maps: {cell: 16, view: 20}
players: {kind: hero, start: {map: field, x: 10, z: 12}, respawn_after: 2s}
sectors:
  near: [field, hut]
)";
  files["factions.yaml"] = "players:\nfolk:\nwild: {enemies: [players]}\n";
  files["skills.yaml"] = R"(
hit: {range: 2, cooldown: 1s}
shoot: {range: 18, cooldown: 1s}
blast: {range: 18, cast_time: 1s, cooldown: 10s, power: 2}
maul: {range: 2.5, cast_time: 1s, cooldown: 8s, power: 3}
)";
  files["kinds.yaml"] = R"(
hero: {faction: players, health: 100, damage: 10, run_speed: 5, skills: [hit, shoot, blast]}
dummy: {health: 100, healing: 1%}
boar: &boar {health: 100, damage: 2, healing: 0%, run_speed: 6, leash: 15, areas: [ground],
             graph: monster, skills: [hit]}
wolf: {<<: *boar, faction: wild, sight: 10, graph: wolf, skills: [hit, maul]}
villager: &villager {faction: folk, health: 50, walk_speed: 2, graph: townsfolk, skills: [hit]}
drifter: {<<: *villager, health: 100}
)";
  files["activities.yaml"] = "serve:\nsleep:\n";
  for (const std::string graph : {"monster", "wolf", "townsfolk"}) {
    const std::string file = "graphs/" + graph + ".yaml";
    files[file] = read_file(source_dir() / "worlds/vale" / file);
  }
  on_field = {portal({2, 2}, "hut", 5, 5), portal({2, 20}, "beyond", 4, 20)};
  in_hut = {portal({2, 2}, "field", 4, 2)};
  beyond = {portal({2, 20}, "field", 4, 20)};
}

Sketch& Sketch::paint(char sign, Rectangle area) {
  const auto width = static_cast<std::size_t>(area.width);
  for (auto row = static_cast<int>(area.z); row < area.z + area.depth; ++row)
    field.at(row).replace(static_cast<std::size_t>(area.x), width, width, sign);
  return *this;
}

Sketch& Sketch::add(MapObject object) {
  on_field.push_back(std::move(object));
  return *this;
}

Sketch& Sketch::append(const std::string& file, const std::string& text) {
  files[file] += text + "\n";
  return *this;
}

Sketch& Sketch::add_inn(int wanderers, const std::string& more_of_pool) {
  add(place("green", {120, 10, 4, 4}));
  in_hut.push_back(place("bar", {6, 6, 2, 2}));
  beyond.push_back(place("camp", {30, 10, 6, 6}));
  append("pools.yaml", fmt::format("drifters: {{kind: drifter, size: {}, entry: camp, {}}}",
                                   wanderers, more_of_pool));
  append("roles.yaml", "innkeeper: {home: near, pool: drifters, kind: villager}");
  append("people.csv", "name,display_name,kind,home,roles\nann,Ann,villager,bar,innkeeper");
  return append("schedules.csv",
                "role,from,place,activity\ninnkeeper,06:00,bar,serve\ninnkeeper,22:00,green,sleep");
}

void Sketch::write(const ScratchDir& folder) const {
  for (const auto& [file, text] : files) folder.write(file, text);
  folder.write("maps/field.tmx", tiled_map(field, on_field));
  folder.write("maps/hut.tmx", tiled_map(open_ground(10, 10), in_hut));
  folder.write("maps/beyond.tmx", tiled_map(open_ground(40, 24), beyond));
}

std::shared_ptr<const World> Sketch::load() const {
  const ScratchDir folder;
  write(folder);
  return load_folder(folder.path());
}

std::shared_ptr<const World> load_folder(const std::filesystem::path& folder) {
  const formats::LoadedWorld loaded = formats::load_world(folder, brain::make_vocabulary());
  if (loaded.world) return loaded.world;
  const formats::Diagnostic& error = loaded.errors.front();
  throw std::runtime_error(fmt::format("{}:{}: {}", error.file, error.line, error.message));
}

void replace(Sketch& sketch, const std::string& file, const std::string& old_text,
             const std::string& new_text) {
  std::string& text = sketch.files.at(file);
  text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string first_error(const Sketch& sketch) {
  try {
    sketch.load();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace yonder::test
