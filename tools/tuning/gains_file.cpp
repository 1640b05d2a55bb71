#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "tools/tuning/tune.h"

namespace yonder::tuning {
namespace {

std::string as_yaml_key(const std::string& name) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || letter == '_';
  };
  if (std::ranges::all_of(name, is_plain) && name != "null") return name;
  std::string key = "'";
  for (const char letter : name) key.append(letter == '\'' ? 2 : 1, letter);
  return key + "'";
}

std::string as_yaml(const PidGains& gains) {
  return fmt::format("{{p: {}, i: {}, d: {}}}", gains.p, gains.i, gains.d);
}

}  // namespace

void write_gains(const std::filesystem::path& folder, const World& world,
                 std::span<const Tuned> tuned) {
  std::string text = "# `yonder tune` writes this file anew, and keeps only its figures.\n";
  for (const KindDef& kind : world.kinds) {
    const auto fresh = std::ranges::find(tuned, kind.name, &Tuned::kind);
    if (!kind.vehicle || (fresh == tuned.end() && !kind.vehicle->tuned)) continue;
    const VehicleGains& gains = fresh == tuned.end() ? kind.vehicle->gains : fresh->gains;
    text +=
        fmt::format("{}:\n  speed: {}\n  steering: {}\n  look_ahead: {}\n", as_yaml_key(kind.name),
                    as_yaml(gains.speed), as_yaml(gains.steering), gains.look_ahead_s);
  }
  // By a rename, so that a server which watches the folder never reads half of it.
  const std::filesystem::path draft = folder / ".gains.yaml.new";
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (!file) throw std::runtime_error("cannot write gains.yaml in " + folder.string());
  std::filesystem::rename(draft, folder / "gains.yaml");
}

}  // namespace yonder::tuning
